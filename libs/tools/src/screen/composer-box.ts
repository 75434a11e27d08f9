import { regex } from '../pattern.js';
import type { Profile } from '../profile.js';
import type { Composer } from '../reading.js';
import { findAbove, hasText, indentOf, matchRow, type Row, startsAtEdge } from './rows.js';
import { typedText } from './typed-text.js';

/** The indexes of the rows that bound the composer. */
export interface Box {
  top: number;
  bottom: number;
  scrolled: boolean;
}

/** The box at the foot of the screen, when it is whole and nothing but a footer lies under it. */
export function findBox({ composer }: Profile, rows: Row[]): Box | null {
  const bottom = findAbove(rows, rows.length, (row) => regex(composer.bottom).test(row.text));
  const top = findAbove(rows, bottom, (row) => regex(composer.top).test(row.text));
  if (top < 0) return null;

  const inside = rows.slice(top + 1, bottom);
  const [first] = inside;
  if (!first) return null;
  const scrolled = [rows[top]!, first].some((row) => matchRow(composer.scrolled, row));
  const marked = regex(composer.marker).test(first.text);
  if (!marked && !scrolled) return null;
  if (inside.slice(marked ? 1 : 0).some((row) => hasText(row) && indentOf(row.text) < composer.indent))
    return null;

  // A killed tool leaves its last frame behind, and the shell then prompts in the first column.
  const footer = rows.slice(bottom + 1).filter(hasText);
  return footer.length > composer.footerRows || footer.some(startsAtEdge) ? null : { top, bottom, scrolled };
}

export function readComposer({ composer }: Profile, rows: Row[], { top, bottom, scrolled }: Box): Composer {
  const marker = regex(composer.marker);
  const lines = typedText(rows, top + 1, bottom).map((line, index) =>
    (index === 0 && marker.test(line) ? line.replace(marker, '') : line.slice(composer.indent)).trimEnd(),
  );
  const drawn = rows.slice(top + 1, bottom).map((row) => row.raw);
  return {
    text: lines.some((line) => line !== '') ? lines.join('\n') : '',
    drawn: drawn.join('\n'),
    ...(scrolled && { scrolled }),
  };
}
