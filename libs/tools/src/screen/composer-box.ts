import { regex } from '../profile/pattern.js';
import type { Profile } from '../profile/profile.js';
import type { Composer } from './reading.js';
import { findAbove, hasText, indentOf, matchRow, type Row, startsAtEdge } from './rows.js';
import { typedText } from './typed-text.js';

/** The indexes of the rows that bound the composer's input, and of the footer's first row. */
export interface Box {
  top: number;
  bottom: number;
  footer: number;
  scrolled: boolean;
}

/** Some tools draw their cursor on a zero-width space after the text. */
const CURSOR_CELL = /\u200b$/;

/** The box at the foot of the screen, when it is whole and nothing but a footer lies under it. */
export function findBox({ composer }: Profile, rows: Row[]): Box | null {
  const { labelRows = 0, fullRows = Infinity } = composer;
  const matches = (pattern: string) => (row: Row) => regex(pattern).test(row.text);
  const border = composer.bottom
    ? findAbove(rows, rows.length, matches(composer.bottom))
    : findAbove(rows, rows.length, hasText) + 1;
  const bottom = border - labelRows;
  const top = findTop(composer, rows, bottom);
  if (top < 0) return null;

  const inside = rows.slice(top + 1, bottom);
  const [first, ...later] = inside.map(({ text }) => withoutGutter(composer, text));
  if (first === undefined) return null;
  const { scrolled: sign } = composer;
  const showsScroll = sign !== undefined && [rows[top]!, inside[0]!].some((row) => matchRow(sign, row));
  const marked = regex(composer.marker).test(first);
  if (!marked && !showsScroll) return null;
  if ((marked ? later : [first, ...later]).some((text) => text !== '' && indentOf(text) < composer.indent))
    return null;

  // A killed tool leaves its last frame behind, and the shell then prompts in the first column.
  const under = rows.slice(border + 1).filter(hasText);
  if (under.length > composer.footerRows || (!composer.footerAtEdge && under.some(startsAtEdge))) return null;
  const scrolled = showsScroll || inside.length >= fullRows;
  return { top, bottom, footer: labelRows > 0 ? bottom : border + 1, scrolled };
}

function findTop({ top, gutter, marker }: Profile['composer'], rows: Row[], bottom: number): number {
  if (bottom < 1) return -1;
  if (gutter) return findAbove(rows, bottom, (row) => !regex(gutter).test(row.text)) + 1;
  const found = findAbove(rows, bottom, (row) => regex(top ?? marker).test(row.text));
  return top ? found : found - 1;
}

function withoutGutter({ gutter }: Profile['composer'], text: string): string {
  return gutter ? text.replace(regex(gutter), '') : text;
}

export function readComposer({ composer }: Profile, rows: Row[], { top, bottom, scrolled }: Box): Composer {
  const marker = regex(composer.marker);
  const lines = typedText(rows, top + 1, bottom)
    .map((line) => withoutGutter(composer, line))
    .map((line, index) =>
      index === 0 && marker.test(line) ? line.replace(marker, '') : line.slice(composer.indent),
    )
    .map((line) => line.replace(CURSOR_CELL, '').trimEnd());
  const isHint = composer.placeholders?.some((placeholder) => matchRow(placeholder, rows[top + 1]!));
  const drawn = rows.slice(top + 1, bottom).map((row) => row.raw);
  return {
    text: !isHint && lines.some((line) => line !== '') ? lines.join('\n') : '',
    drawn: drawn.join('\n'),
    ...(scrolled && { scrolled }),
  };
}
