import { constants } from 'node:os';
import stripAnsi from 'strip-ansi';
import type { Snapshot } from '#tmux';
import type { Reading } from '#tools';

/** One look at a pane, and what its profile reads in it. */
export interface View {
  frame: Snapshot;
  reading: Reading;
}

/** The letters on the screen. That leaves out what moves by itself: spinners, timers and blinking marks. */
export function wordsOf({ frame }: View): string {
  return stripAnsi(frame.text).replaceAll(/\P{L}+/gu, '');
}

/** A tool that fails says why in its last few rows. */
const LAST_WORDS = { rows: 3, characters: 400 };

export function describeExit({ exit, text }: Snapshot): string {
  const signal = Object.entries(constants.signals).find(([, number]) => number === exit?.signal)?.[0];
  if (signal) return `killed by ${signal}`;
  if (!exit?.code) return 'exit code 0';

  const rows = stripAnsi(text)
    .split('\n')
    .map((row) => row.trim())
    .filter((row) => /[\p{L}\p{N}]/u.test(row));
  const words = rows.slice(-LAST_WORDS.rows).join(' / ').slice(-LAST_WORDS.characters);
  return `exit code ${exit.code}${words ? `, after showing "${words}"` : ''}`;
}
