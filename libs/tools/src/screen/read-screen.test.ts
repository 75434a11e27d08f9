import { describe, expect, test } from '@jest/globals';
import fc from 'fast-check';
import stripAnsi from 'strip-ansi';
import { BUILT_IN_PROFILES } from '../built-in-profiles.js';
import { claude } from '../claude/profile.js';
import { capture, captureNames } from '../testing/captures.js';
import { explainScreen } from './explain-screen.js';
import { readScreen } from './read-screen.js';

const SEEDED = { seed: 7, numRuns: 200 };
/** A linear pass over the long rows takes about a second, and a quadratic one takes minutes. */
const LINEAR_MS = 15_000;

describe.each(BUILT_IN_PROFILES.filter(({ verified, fake }) => verified && !fake))('$id', (profile) => {
  const frames = captureNames(profile).map((name) => capture(profile, name));
  const dialogs = frames.filter((frame) => readScreen(profile, frame).dialog);
  const screens = frames.map((frame) => stripAnsi(frame.text).trimEnd().split('\n'));

  test('a reply that quotes the foot of any screen changes nothing', () => {
    const { text, title } = capture(profile, 'tool-done');
    const expected = explainScreen(profile, { text, title });
    const indent = ' '.repeat(/^.*(?=The tool call)/m.exec(stripAnsi(text))![0].replace('\ufe0e', '').length);
    fc.assert(
      fc.property(fc.constantFrom(...screens), fc.integer({ min: 1, max: 20 }), (rows, count) => {
        const quoting = text.replace('The tool call is finished.', () =>
          rows.slice(-count).join(`\n${indent}`),
        );
        expect(explainScreen(profile, { text: quoting, title })).toEqual(expected);
      }),
      SEEDED,
    );
  });

  test('a dialog is never idle, however little of it is drawn', () => {
    expect(dialogs.length).toBeGreaterThan(5);
    for (const { text } of dialogs) {
      const rows = text.split('\n');
      const parts = rows.map((_, count) => rows.slice(0, count).join('\n'));
      expect(parts.map((part) => readScreen(profile, { text: part, title: '' }).status)).not.toContain(
        'idle',
      );
    }
  });

  test('the last frame of a killed tool is exited once a shell prompts under it', () => {
    for (const { text, title } of frames) {
      const frame = { text: `${text.trimEnd()}\ndev@demo:~$ \n`, title };
      expect([readScreen(profile, frame).status, explainScreen(profile, frame).status]).toEqual([
        'unknown',
        'exited',
      ]);
    }
  });

  test('the last frame of a killed tool is exited wherever the shell prompts inside it', () => {
    const live = screens.filter((_, index) => readScreen(profile, frames[index]!).composer);
    fc.assert(
      fc.property(
        fc.constantFrom(...live),
        fc.integer({ min: 1, max: 3 }),
        fc.constantFrom('dev@demo:~$ ', '$ '),
        (screen, up, prompt) => {
          const rows = [...screen];
          const at = rows.length - up;
          rows[at - 1] = `Killed${rows[at - 1]!.slice('Killed'.length)}`;
          rows[at] = prompt + rows[at]!.slice(prompt.length);
          expect(explainScreen(profile, { text: rows.join('\n'), title: '' }).status).toBe('exited');
        },
      ),
      SEEDED,
    );
  });

  test('a composer is unknown until the rows that could show work are drawn', () => {
    const { text } = capture(profile, 'working');
    const rows = text.split('\n');
    const parts = rows.map((_, count) => rows.slice(0, count).join('\n'));
    const beforeFooter = parts.filter((part) => /[─▀]{20}$/.test(stripAnsi(part).trimEnd()));
    expect(beforeFooter.length).toBeGreaterThan(0);
    expect(beforeFooter.map((part) => readScreen(profile, { text: part, title: '' }).status)).not.toContain(
      'idle',
    );
  });

  test('arbitrary text is unknown', () => {
    fc.assert(
      fc.property(fc.array(fc.string({ unit: 'binary' })), (rows) => {
        expect(readScreen(profile, { text: rows.join('\n'), title: '' }).status).toBe('unknown');
      }),
      SEEDED,
    );
  });

  test('very long rows are read in linear time', () => {
    const rows = capture(profile, 'ready').text.trimEnd().split('\n');
    const started = performance.now();
    for (const unit of [' ', '─', '1', '· ', '✻ ', 'a@b ', '│']) {
      const long = `${unit.repeat(60_000)}x`;
      for (const text of [
        [long, ...rows],
        [...rows, `  ${long}`],
        [...rows, `  ⏸ a · 1 a${long}`],
      ]) {
        explainScreen(profile, { text: text.join('\n'), title: long });
      }
    }
    expect(performance.now() - started).toBeLessThan(LINEAR_MS);
  });
});

test.each([
  ['a dim suggestion', '\x1b[2mrun the tests\x1b[0m', ''],
  ['a suggestion under the cursor', '\x1b[7mr\x1b[0;2mun the tests\x1b[0m', ''],
  ['a suggestion that wraps', '\x1b[2mrun the\n  tests\x1b[0m', ''],
  ['one character under the cursor', '\x1b[7mr\x1b[0m', 'r'],
  ['text with a dim completion', 'ru\x1b[7mn\x1b[0;2m the tests\x1b[0m', 'ru'],
  ['colours that contain the number 2', '\x1b[38;5;2mgo \x1b[38;2;2;2;2mon\x1b[0m', 'go on'],
])('%s leaves only what was typed', (_, drawn, typed) => {
  const rule = '─'.repeat(80);
  const text = [rule, `❯\u00a0${drawn}`, rule, '  ⏸ manual mode on'].join('\n');
  expect(readScreen(claude, { text, title: '' }).composer?.text).toBe(typed);
});
