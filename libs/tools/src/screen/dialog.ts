import { regex } from '../pattern.js';
import type { DialogRule } from '../profile.js';
import type { Dialog } from '../reading.js';
import { readOptions } from './dialog-options.js';
import { findAbove, type Row, startsAtEdge } from './rows.js';

const DIVIDER = /^[─╌]+$/;

/** The dialog whose last row is `hint`, if it is the kind that the rule describes and is drawn whole. */
export function readDialog(rule: DialogRule, rows: Row[], hint: number): Dialog | null {
  if (!regex(rule.hint).test(rows[hint]?.text ?? '')) return null;
  const list = readOptions(rule, rows, hint);
  if (!list || (list.highlighted === null && !rule.overComposer)) return null;

  // A dialog taller than the pane has lost its top, and then runs to the first row.
  const top = findAbove(rows, list.start, (row) => regex(rule.top).test(row.text));
  const head = rows.slice(Math.max(0, top), list.start).filter((row) => !DIVIDER.test(row.text.trim()));
  // A bullet on the way up means that these rows belong to the conversation.
  if (head.some(startsAtEdge)) return null;

  const lines = head.map((row) => row.text.trim()).filter((line) => line !== '');
  const { title: titlePattern } = rule;
  const found = titlePattern ? lines.findLastIndex((line) => regex(titlePattern).test(line)) : 0;
  const [title] = lines.splice(Math.max(0, found), 1);
  if (title === undefined) return null;
  return {
    title,
    body: lines.join('\n'),
    options: list.options,
    highlighted: rule.overComposer ? null : list.highlighted,
  };
}
