import { expect, test } from '@jest/globals';
import stripAnsi from 'strip-ansi';
import type { Profile } from '../profile/profile.js';
import { composerHolds } from '../prompt/composer-holds.js';
import { explainScreen } from '../screen/explain-screen.js';
import { readScreen } from '../screen/read-screen.js';
import { capture, captureNames } from './captures.js';

/** The pastes behind the captures that several tools share by name. */
export const PASTES = {
  multiline: 'zqa one\nzqb two',
  wrapped: 'some words that wrap '.repeat(9),
  cjk: '日本語のテキスト、漢'.repeat(79),
  emoji: 'fam 👨‍👩‍👧‍👦 and 👩‍💻 🏳️‍🌈 end',
  imitation: `${'─'.repeat(70)}\n❯ x`,
  large: 'line of é😀 text number\n\n'.repeat(800),
};

/** Checks every capture against a table whose keys are the status, the mode and the state of the composer. */
export function testReadings(profile: Profile, expected: Record<string, string[]>): void {
  test.each(captureNames(profile))('reads %s, also with no title and no colours', (name) => {
    const frame = capture(profile, name);
    const { status, mode, composer } = explainScreen(profile, frame);
    const box = composer ? (composer.text ? 'draft' : 'empty') : 'none';
    expect(`${status} ${mode} ${box}`).toBe(
      Object.keys(expected).find((key) => expected[key]!.includes(name)),
    );
    expect(explainScreen(profile, { text: stripAnsi(frame.text), title: '' })).toMatchObject({
      status,
      mode,
    });
  });
}

/** Each row is a capture, and its dialog's title, labels and highlighted option. */
export function testDialogs(profile: Profile, rows: [string, string, string[], string][]): void {
  test.each(rows)('%s asks %j', (name, title, labels, highlighted) => {
    const dialog = readScreen(profile, capture(profile, name)).dialog;
    expect(dialog).toMatchObject({ title, highlighted });
    expect(dialog?.options.map(({ label }) => label)).toEqual(labels);
  });
}

export function testPastes(profile: Profile, rows: [string, string][]): void {
  test.each(rows)('%s holds its paste and no longer one', (name, pasted) => {
    const composer = readScreen(profile, capture(profile, name)).composer!;
    expect(composerHolds(profile, composer, pasted)).toBe(true);
    expect(composerHolds(profile, composer, `${pasted}${'\nand more'.repeat(30)}`)).toBe(false);
  });
}
