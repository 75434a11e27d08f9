import { eastAsianWidth } from 'get-east-asian-width';
import { regex } from '../profile/pattern.js';
import type { Profile } from '../profile/profile.js';
import { hasText, type Row, toRows } from './rows.js';

const PANEL_SIGN_ROWS = 3;
const SCROLL_BAR_COLUMNS = 3;
/** ASCII and the characters that draw boxes, which are most of any screen and one cell each. */
const NOT_PLAIN = /[^ -~─-▟]/gu;
const NO_CELL = /[\p{M}\p{Cf}]/u;

/** The rows of a frame, less the side panel and the scroll bar that the tool draws beside them. */
export function toMainRows({ aside }: Profile, frameText: string): Row[] {
  const rows = toRows(frameText);
  if (!aside) return rows;
  const column = aside.panel ? panelColumn(aside.panel, rows) : undefined;
  const widths = aside.scrollBar ? rows.map(({ text }) => widthOfText(text)) : [];
  const edge = widths.reduce((widest, width) => Math.max(widest, width), 0) - SCROLL_BAR_COLUMNS;
  return rows.map((row, index) => {
    const { text } = row;
    const hasBar = text !== '' && aside.scrollBar?.includes(text.at(-1)!) && widths[index]! > edge;
    const main = hasBar ? text.slice(0, -1) : text;
    return { ...row, text: (column === undefined ? main : leftOf(column, main)).trimEnd() };
  });
}

function panelColumn(pattern: string, rows: Row[]): number | undefined {
  for (const { text } of rows.filter(hasText).slice(-PANEL_SIGN_ROWS)) {
    const match = regex(pattern).exec(text);
    if (match) return widthOfText(text.slice(0, match.index));
  }
  return undefined;
}

function leftOf(column: number, text: string): string {
  let [width, end] = [0, 0];
  for (const character of text) {
    width += widthOf(character);
    if (width > column) break;
    end += character.length;
  }
  return text.slice(0, end);
}

function widthOf(character: string): number {
  return NO_CELL.test(character) ? 0 : eastAsianWidth(character.codePointAt(0)!);
}

function widthOfText(text: string): number {
  const others = text.match(NOT_PLAIN) ?? [];
  return others.reduce((width, character) => width + widthOf(character) - character.length, text.length);
}
