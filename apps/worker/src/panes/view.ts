import { constants } from 'node:os';
import stripAnsi from 'strip-ansi';
import type { ModeReading } from '#protocol';
import type { Snapshot } from '#tmux';
import type { Profile, Reading } from '#tools';
import type { HostFrame } from './pane-host.js';

/** One look at a pane, and what its profile reads in it. */
export interface View {
  frame: HostFrame;
  reading: Reading;
}

/** The letters on the screen. That leaves out what moves by itself: spinners, timers and blinking marks. */
export function wordsOf({ frame }: View): string {
  return stripAnsi(frame.text).replaceAll(/\P{L}+/gu, '');
}

/** The mode that an idle screen is in. Some tools print nothing in one mode, which still reads `unknown`. */
export function modeOf({ mode }: Profile, { reading }: View): ModeReading {
  const isPlain = reading.status === 'idle' && reading.composer?.text === '';
  return reading.mode === 'unknown' && isPlain ? (mode?.unmarked ?? 'unknown') : reading.mode;
}

/** A tool that fails says why in its last few rows. */
const LAST_WORDS = { rows: 3, characters: 400 };

export function describeExit({ exit, text }: Snapshot): string {
  const signal = Object.entries(constants.signals).find(([, number]) => number === exit?.signal)?.[0];
  if (signal) return `killed by ${signal}`;
  if (typeof exit?.code !== 'number') return 'it closed its terminal';
  if (exit.code === 0) return 'exit code 0';

  const rows = stripAnsi(text)
    .split('\n')
    .map((row) => row.trim())
    .filter((row) => /[\p{L}\p{N}]/u.test(row));
  const words = rows.slice(-LAST_WORDS.rows).join(' / ').slice(-LAST_WORDS.characters);
  return `exit code ${exit.code}${words ? `, after showing "${words}"` : ''}`;
}
