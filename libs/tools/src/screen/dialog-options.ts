import { regex } from '../profile/pattern.js';
import type { DialogRule } from '../profile/dialog.js';
import type { DialogOption } from './reading.js';
import { findAbove, hasText, indentOf, type Row, startsAtEdge } from './rows.js';

export interface OptionList {
  /** The index of the first option's row. */
  start: number;
  options: DialogOption[];
  highlighted: string | null;
}

const NUMBER = /^(\d{1,2})\. +/;

/** Whether the text at this index of this row is drawn as highlighted. */
export type IsLit = (row: Row, index: number) => boolean;

/** The options at the end of these rows, or null when they are not a whole list. */
export function readOptions(rule: DialogRule, rows: Row[], isLit: IsLit): OptionList | null {
  if (rule.onlyOption)
    return { start: rows.length, options: [{ id: '1', label: rule.onlyOption }], highlighted: '1' };
  if (rule.across) return readAcross(rule.across, rows, isLit);
  const { cursor } = rule;
  const hasCursor = (row: Row): boolean =>
    cursor ? row.text.trimStart().startsWith(`${cursor} `) : isLit(row, indentOf(row.text));
  const texts = rows.map((row) => (cursor && hasCursor(row) ? row.text.replace(cursor, ' ') : row.text));
  const [start, end] = findList(rule, texts, rows.findLastIndex(hasCursor));
  if (start < 0 || start >= end) return null;

  const column = indentOf(texts[start]!);
  const options: DialogOption[] = [];
  let highlighted: string | null = null;
  for (let index = start; index < end; index++) {
    const [row, text] = [rows[index]!, texts[index]!];
    if (!hasText(row)) continue;
    // Some tools wrap a label with no indent. The first column stays the shell's, where it prompts in a dead frame.
    const isWrapped = rule.numbered && !startsAtEdge(row) && !NUMBER.test(text.trimStart());
    const continues = rule.paragraphs
      ? index > start && texts[index - 1] !== ''
      : indentOf(text) > column || isWrapped;
    if (continues) {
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

function readAcross(pattern: string, rows: Row[], isLit: IsLit): OptionList | null {
  const start = findAbove(rows, rows.length, (row) => regex(pattern).test(row.text));
  const row = rows[start];
  const labels = row && regex(pattern).exec(row.text)?.[1]?.split(/ {2,}/);
  if (!labels || labels.length < 2) return null;
  const options = labels.map((label, index) => ({ id: String(index + 1), label }));
  const lit = options.find(({ label }) => isLit(row, row.text.indexOf(label)));
  return { start, options, highlighted: lit?.id ?? null };
}

/** The first row of the list, and the row after its last. */
function findList(rule: DialogRule, texts: string[], cursorRow: number): [number, number] {
  const end = texts.findLastIndex((text) => text !== '') + 1;
  const lowest = (pattern: string): number => texts.findLastIndex((text) => regex(pattern).test(text));
  if (rule.paragraphs) {
    const after = lowest(rule.paragraphs.after);
    return [
      after < 0 ? -1 : texts.findIndex((text, index) => index > after && text !== ''),
      lowest(rule.paragraphs.before),
    ];
  }
  if (rule.numbered) {
    const lastNumber = texts.findLastIndex((text) => NUMBER.test(text.trimStart()));
    const gap = rule.notes ? texts.indexOf('', lastNumber) : -1;
    return [findFirstNumber(texts.slice(0, end)), gap < 0 ? end : gap];
  }
  // A field's name may stand right over its options, further left.
  const column = indentOf(texts[cursorRow] ?? '');
  return [texts.slice(0, end).findLastIndex((text) => text === '' || indentOf(text) < column) + 1, end];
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
