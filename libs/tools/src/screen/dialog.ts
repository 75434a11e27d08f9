import { regex } from '../pattern.js';
import type { DialogRule } from '../profile.js';
import type { Dialog } from '../reading.js';
import { readOptions } from './dialog-options.js';
import { findAbove, hasText, matchRow, type Row, startsAtEdge } from './rows.js';

const DIVIDER = /^ *[─╌▔]+$/;
/** The bar that some tools draw beside text that wraps. */
const GUTTER = /^│ */;

/** The dialog at the end of these rows, if it is the kind that the rule describes and is drawn whole. */
export function readDialog(rule: DialogRule, allRows: Row[]): Dialog | null {
  const isIgnored = (row: Row): boolean => rule.ignore !== undefined && regex(rule.ignore).test(row.text);
  const hint = findAbove(allRows, allRows.length, (row) => hasText(row) && !isIgnored(row));
  if (hint < 0 || !regex(rule.hint).test(allRows[hint]!.text)) return null;

  const rows = allRows.slice(0, hint).filter((row) => !isIgnored(row));
  const list = readOptions(rule, rows);
  if (!list || (list.highlighted === null && !rule.overComposer)) return null;

  // A dialog taller than the pane has lost its top. Over a composer, such rows may as well be a reply.
  const top = findAbove(rows, list.start, (row) => matchRow(rule.top, row) !== null);
  if (top < 0 && rule.overComposer) return null;
  const head = rows
    .slice(Math.max(0, top), list.start)
    .filter((row) => hasText(row) && !DIVIDER.test(row.text));
  // A bullet on the way up means that these rows belong to the conversation.
  if (head.length === 0 || head.some(startsAtEdge)) return null;

  return {
    ...splitTitle(
      rule,
      head.map((row) => row.text.trim().replace(GUTTER, '')),
    ),
    options: list.options,
    highlighted: rule.overComposer ? null : list.highlighted,
  };
}

function splitTitle({ title }: DialogRule, lines: string[]): Pick<Dialog, 'title' | 'body'> {
  let from = title === 'after-first-row' && lines.length > 1 ? 1 : -1;
  if (typeof title === 'object') from = lines.findLastIndex((line) => regex(title.from).test(line));
  if (from < 0) return { title: lines[0]!, body: lines.slice(1).join('\n') };
  return { title: lines.slice(from).join(' '), body: lines.slice(0, from).join('\n') };
}
