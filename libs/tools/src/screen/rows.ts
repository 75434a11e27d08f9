import stripAnsi from 'strip-ansi';
import { regex, type RowPattern } from '../profile/pattern.js';

export interface Row {
  /** As captured, with colour codes. */
  raw: string;
  /** Without colours or trailing spaces. */
  text: string;
  /** Set when the whole frame has no colour codes. */
  colourless?: boolean;
}

export function toRows(frameText: string): Row[] {
  const lines = frameText.split('\n');
  if (lines.at(-1) === '') lines.pop();
  const colourless = !frameText.includes('\x1b[');
  return lines.map((raw) => ({ raw, text: stripAnsi(raw).trimEnd(), colourless }));
}

export function matchRow({ pattern, styled, plain }: RowPattern, row: Row): RegExpExecArray | null {
  if (plain && row.colourless) return regex(plain).exec(row.text);
  return regex(pattern).exec(styled ? row.raw : row.text);
}

export const hasText = (row: Row): boolean => row.text !== '';

/** Tools indent the text that they quote, so only their own furniture starts in the first column. */
export const startsAtEdge = (row: Row): boolean => hasText(row) && !row.text.startsWith(' ');

export const indentOf = (text: string): number => text.length - text.trimStart().length;

/** The index of the nearest row over `below` that passes, or -1. */
export function findAbove(rows: Row[], below: number, passes: (row: Row) => boolean): number {
  let index = below - 1;
  while (index >= 0 && !passes(rows[index]!)) index--;
  return index;
}
