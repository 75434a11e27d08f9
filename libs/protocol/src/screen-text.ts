import type { TerminalFrame } from './terminal.js';

/** What a terminal would obey. Tab and the line endings are text. */
const CONTROLS = /[\0-\x08\x0b\x0c\x0e-\x1f\x7f-\x9f]|\r(?!\n)/g;

function escape(control: string): string {
  return `\\u${control.charCodeAt(0).toString(16).padStart(4, '0')}`;
}

/** Shows control characters instead of sending them. A pipe gets the same, as it often ends in a terminal. */
export function asText(text: string): string {
  return text.replace(CONTROLS, escape);
}

const COLOUR = /(\x1b\[[\d;:]*m)/;
const HYPERLINK = /\x1b\]8;[^\x1b]*\x1b\\/g;

/** A captured screen, from which colours go to the terminal and no other code does. */
export function withColoursOnly(text: string): string {
  return text
    .replace(HYPERLINK, '')
    .split(COLOUR)
    .map((part, at) => (at % 2 === 1 ? part : asText(part)))
    .join('');
}

/** Colours run on from one row to the next, so they are saved around the erasing. */
const ERASE_ROW = '\x1b7\x1b[0m\x1b[2K\x1b8';

/** The codes that draw a frame on a terminal of this height that does not wrap, and place its cursor. */
export function paintFrame({ text, cursor }: TerminalFrame, rows: number): string {
  const all = withColoursOnly(text).split('\n');
  const hasText = (row: string): boolean => row.split(COLOUR).some((part, at) => at % 2 === 0 && part.trim());
  // A pane that is too tall shows its last rows with text, where the composer and the dialogs are.
  const skipped = Math.max(0, all.findLastIndex(hasText) + 1 - rows);
  const colours = all
    .slice(0, skipped)
    .join('')
    .split(COLOUR)
    .filter((_, at) => at % 2 === 1)
    .join('');
  const painted = Array.from(
    { length: rows },
    (_, at) => `\x1b[${at + 1};1H${ERASE_ROW}${all[skipped + at] ?? ''}`,
  );
  const place = `\x1b[${Math.max(1, cursor.y + 1 - skipped)};${Number(cursor.x) + 1}H`;
  return `\x1b[?25l\x1b[0m${colours}${painted.join('')}\x1b[0m${place}\x1b[?25h`;
}
