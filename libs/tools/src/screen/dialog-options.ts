import type { DialogRule } from '../profile.js';
import type { DialogOption } from '../reading.js';
import { findAbove, hasText, indentOf, type Row } from './rows.js';

export interface OptionList {
  /** The index of the first option's row. */
  start: number;
  options: DialogOption[];
  highlighted: string | null;
}

const NUMBER = /^(\d{1,2})\. +/;

/** The options at the end of these rows, or null when they are not a whole list. */
export function readOptions(rule: DialogRule, rows: Row[]): OptionList | null {
  const end = findAbove(rows, rows.length, hasText) + 1;
  const hasCursor = (row: Row): boolean => row.text.trimStart().startsWith(`${rule.cursor} `);
  const textOf = (row: Row): string => (hasCursor(row) ? row.text.replace(rule.cursor, ' ') : row.text);
  const start = rule.numbered
    ? findFirstNumber(rows.slice(0, end).map(textOf))
    : findAbove(rows, end, (row) => !hasText(row)) + 1;
  if (start < 0 || start >= end) return null;

  const column = indentOf(textOf(rows[start]!));
  const options: DialogOption[] = [];
  let highlighted: string | null = null;
  for (const row of rows.slice(start, end).filter(hasText)) {
    const text = textOf(row);
    if (indentOf(text) > column) {
      continueOption(rule, options.at(-1)!, row.text.trim());
      continue;
    }
    const option = startOption(rule, String(options.length + 1), text.trim());
    if (!option || (hasCursor(row) && highlighted !== null)) return null;
    if (hasCursor(row)) highlighted = option.id;
    options.push(option);
  }
  return options.length < 2 ? null : { start, options, highlighted };
}

/** Looks only in the column of the numbers, since a description or a wrapped label can start with "1." too. */
function findFirstNumber(texts: string[]): number {
  let column = Infinity;
  for (let index = texts.length - 1; index >= 0; index--) {
    const text = texts[index]!;
    const number = NUMBER.exec(text.trimStart())?.[1];
    if (number === undefined || indentOf(text) > column) continue;
    if (number === '1' && indentOf(text) === column) return index;
    column = indentOf(text);
  }
  return -1;
}

function startOption(rule: DialogRule, id: string, text: string): DialogOption | null {
  if (!rule.numbered) return { id, label: text };
  if (NUMBER.exec(text)?.[1] !== id) return null;
  const label = text.replace(NUMBER, '');
  const gap = rule.detail === 'beside' ? label.indexOf('  ') : -1;
  return gap < 0 ? { id, label } : { id, label: label.slice(0, gap), detail: label.slice(gap).trim() };
}

function continueOption(rule: DialogRule, option: DialogOption, text: string): void {
  if (rule.detail === 'none') option.label += ` ${text}`;
  else option.detail = option.detail === undefined ? text : `${option.detail} ${text}`;
}
