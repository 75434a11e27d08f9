import { expect, test } from '@jest/globals';
import fc from 'fast-check';
import { BUILT_IN_PROFILES } from '../built-in-profiles.js';
import { claude } from '../claude/profile.js';
import { codex } from '../codex/profile.js';
import { commandCode } from '../command-code/profile.js';
import { copilot } from '../copilot/profile.js';
import { gemini } from '../gemini/profile.js';
import { opencode } from '../opencode/profile.js';
import { qwen } from '../qwen/profile.js';
import { composerHolds } from './composer-holds.js';
import { isSamePrompt } from './is-same-prompt.js';
import { textToPaste } from './text-to-paste.js';

const SEEDED = { seed: 7, numRuns: 200 };
/** A linear pass over 1 MB takes milliseconds, and a quadratic one takes minutes. */
const LINEAR_MS = 10_000;

const holds = (text: string, pasted: string, scrolled = false) =>
  composerHolds(claude, { text, drawn: text, scrolled }, pasted);

test.each([
  'Fix it',
  '--help',
  ';',
  '?',
  '# note',
  'exit the loop',
  '/tmp/x is full',
  'a@b.c',
  '  a\n\tb\n',
  'see /a.png',
  '👩‍💻 1️⃣',
])('the ordinary prompt %j is pasted as it is', (prompt) => {
  for (const profile of BUILT_IN_PROFILES.filter(({ fake }) => !fake))
    expect(textToPaste(profile, prompt)).toBe(prompt);
});

test.each([
  ['!touch x', ' !touch x', ' !touch x'],
  ['/exit', '\\/exit', ' /exit'],
  ['\n /model x', '\n \\/model x', '\n /model x'],
  ['\u200b!id', ' !id', '\u200b!id'],
  ['ex\u200dit', 'exit.', 'ex\u200dit'],
  [' quit\n', ' quit.\n', ' quit\n'],
  ['a\\', 'a\\ ', 'a\\'],
  ['see @notes.txt', 'see @notes.txt ', 'see @notes.txt '],
  ['hi :smile', 'hi :smile ', 'hi :smile'],
  ['use $sk', 'use $sk', 'use $sk '],
  ['/tmp/a.png', '/tmp/a.png .', '/tmp/a.png .'],
  ['a.png', 'a.png', 'a.png .'],
  [`@a${'\n'.repeat(60)}`, `@a${'\n'.repeat(60)}`, '@a '],
])('%j is made plain text', (prompt, forClaude, forCodex) => {
  expect([textToPaste(claude, prompt), textToPaste(codex, prompt)]).toEqual([forClaude, forCodex]);
});

test.each([
  [gemini, ' /quit', ' \\/quit'],
  [gemini, 'a\\', 'a\\ '],
  [qwen, '/help', '\\/help'],
  [qwen, 'exit', 'exit.'],
  [copilot, ' !touch x', ' \\!touch x'],
  [copilot, '/help', ' /help'],
  [copilot, 'EXIT', 'EXIT.'],
  [copilot, 'see #1', 'see #1 '],
  [opencode, 'see @notes.txt', 'see @notes.txt '],
  [opencode, ':q', ':q.'],
  [commandCode, '/exit', '\\/exit'],
  [commandCode, 'a\n'.repeat(40), 'a\n'.repeat(40) + ' '.repeat(300)],
])('guard %# makes its prompt plain text', (profile, prompt, pasted) => {
  expect(textToPaste(profile, prompt)).toBe(pasted);
});

test('text wrapped at any width is held, but not half of it, twice it, or with typing beside it', () => {
  const words = fc.array(fc.constantFrom('a', 'word', ' ', '\n', '\t', '日本', '😀', 'e\u0301', 'שלום', '❯'));
  fc.assert(
    fc.property(words, fc.integer({ min: 1, max: 80 }), (parts, width) => {
      const pasted = `<${parts.join('')}>`;
      const wrap = (text: string) =>
        text.replaceAll('\t', '    ').replace(new RegExp(`.{${width}}`, 'gu'), '$&\n');
      expect(holds(wrap(pasted), pasted)).toBe(true);
      for (const other of [
        pasted.slice(0, -1),
        pasted.slice(1),
        pasted + pasted,
        `x${pasted}`,
        `${pasted}x`,
      ]) {
        expect(holds(wrap(other), pasted)).toBe(false);
      }
    }),
    SEEDED,
  );
});

test('the end of a paste is enough only when the tool says that it has scrolled', () => {
  expect(holds('two\nthree', 'one two three', true)).toBe(true);
  expect(holds('two\nthree', 'one two three')).toBe(false);
  expect(holds('one\ntwo', 'one two three', true)).toBe(false);
  expect(holds('', 'one', true)).toBe(false);
});

test('emoji that tmux loses do not lose the prompt', () => {
  expect(holds('ok 👍 then', 'ok 👍🏽 then')).toBe(true);
  expect(holds('a ──b', 'a 🫨b')).toBe(true);
  expect(holds('a 🫨b', 'a 🫨b')).toBe(true);
  expect(holds('ok', 'ok 👍')).toBe(false);
});

test.each([
  ['[Pasted text #2 +3 lines]', true],
  [' [Pasted text #2 +3 lines]', true],
  ['[Pasted text #2 +4 lines]', false],
  ['[Pasted text #2]', false],
  ['so [Pasted text #2 +3 lines]', false],
  ['[Pasted text #2 +3 lines][Pasted text #3 +3 lines]', false],
])('a placeholder counts only alone and with the right size: %s', (shown, expected) => {
  expect(holds(shown, 'a\nb\nc\nd')).toBe(expected);
});

test('a reported prompt may be trimmed, expanded and wrapped, but not cut or changed', () => {
  expect(isSamePrompt('a    b\nlong\nword', ' a\tb\nlongword \n')).toBe(true);
  expect(isSamePrompt('fix it', 'fix it now')).toBe(false);
  expect(isSamePrompt('turn 1', 'turn 2')).toBe(false);
});

test('a 1 MB prompt of any shape is handled in linear time', () => {
  const started = performance.now();
  for (const unit of [' ', '\n', '@', ' @', '/', '\\ ', '.png', '\u200d', '       a']) {
    const prompt = `${unit.repeat(1_000_000 / unit.length)}é x`;
    for (const profile of BUILT_IN_PROFILES) textToPaste(profile, prompt);
    expect(holds('other', prompt, true)).toBe(false);
    expect(isSamePrompt(prompt.trim(), prompt)).toBe(true);
  }
  expect(performance.now() - started).toBeLessThan(LINEAR_MS);
});
