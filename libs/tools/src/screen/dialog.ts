import { regex } from '../profile/pattern.js';
import type { DialogRule } from '../profile/dialog.js';
import type { Dialog } from './reading.js';
import { type IsLit, readOptions } from './dialog-options.js';
import { findAbove, hasText, indentOf, matchRow, type Row, startsAtEdge } from './rows.js';
import { backgroundAt, toRuns } from './styles.js';

const DIVIDER = /^ *[╭╰┌└]?[─╌▔═]+[╮╯┐┘]?$/;
/** The bars that some tools draw beside text that wraps, or around a command. */
const GUTTER = /^│ *|(?<! ) *│$/g;

/** The dialog at the end of these rows, if it is the kind that the rule describes and is drawn whole. */
export function readDialog(rule: DialogRule, screen: Row[]): Dialog | null {
  const isIgnored = (row: Row): boolean => rule.ignore !== undefined && regex(rule.ignore).test(row.text);
  const hint = findHint(
    rule,
    screen,
    findAbove(screen, screen.length, (row) => hasText(row) && !isIgnored(row)),
  );
  if (hint < 0) return null;

  const framed = screen.slice(0, rule.endsInOptions ? hint + 1 : hint);
  const rows = (rule.sides ? withoutSides(rule.sides, framed) : framed).filter((row) => !isIgnored(row));
  const list = readOptions(rule, rows, litIn(screen));
  if (!list) return null;
  // A capture with no colours shows no highlight where a colour is the only mark.
  if (list.highlighted === null && !rule.overComposer && rule.cursor !== null) return null;

  // A dialog taller than the pane has lost its top. Over a composer, such rows may as well be a reply.
  const { top: topRow } = rule;
  const top = topRow ? findAbove(rows, list.start, (row) => matchRow(topRow, row) !== null) : 0;
  if (top < 0 && rule.overComposer) return null;
  const above = rows.slice(Math.max(0, top), list.start);
  const head = above.filter((row) => !DIVIDER.test(row.text));
  const { heading } = rule;
  if (heading && !head.some((row) => regex(heading).test(row.text))) return null;
  // A bullet on the way up means that these rows belong to the conversation.
  if (!head.some(hasText) || (!rule.flush && head.some(startsAtEdge))) return null;

  const fenced = rule.fence && between(rule.fence, above);
  return {
    ...splitTitle(rule, head.map(wordsOf)),
    ...(fenced && { fenced }),
    options: list.options,
    highlighted: rule.overComposer ? null : list.highlighted,
    ...(rule.across && { across: true }),
  };
}

function wordsOf(row: Row): string {
  return row.text.trim().replace(GUTTER, '');
}

/** The text between two fences. With any other number of them, some of it may be out of sight. */
function between(fence: string, rows: Row[]): string | undefined {
  const [first = 0, ...rest] = rows.flatMap((row, index) => (regex(fence).test(row.text) ? index : []));
  return rest.length === 1
    ? rows
        .slice(first + 1, rest[0])
        .map(wordsOf)
        .join('\n')
    : undefined;
}

/** The rows at the foot that have these sides, with each side blanked so that the columns stay. */
function withoutSides(sides: string, rows: Row[]): Row[] {
  const first = findAbove(rows, rows.length, (row) => !regex(sides).test(row.text)) + 1;
  const blank = (side: string): string => ' '.repeat(side.length);
  return rows
    .slice(first)
    .map((row) => ({ ...row, text: row.text.replace(regex(sides, 'gu'), blank).trimEnd() }));
}

/** Text is lit when its background differs from that of the blank after the row's gutter, in any theme. */
function litIn(screen: Row[]): IsLit {
  let runs: ReturnType<typeof toRuns> | undefined;
  return ({ raw }, index) => {
    const at = screen.findLastIndex((row) => row.raw === raw);
    const row = (runs ??= toRuns(screen))[at]!;
    return backgroundAt(row, index) !== backgroundAt(row, indentOf(screen[at]!.text) + 1);
  };
}

/** The first row of the hint that ends at this row, or -1. */
function findHint({ hint, hintRows = 1 }: DialogRule, rows: Row[], last: number): number {
  for (let first = last; first > last - hintRows && first >= 0; first--) {
    const text = rows.slice(first, last + 1).map((row, index) => (index === 0 ? row.text : row.text.trim()));
    if (regex(hint).test(text.join(' '))) return first;
  }
  return -1;
}

function splitTitle({ title }: DialogRule, head: string[]): Pick<Dialog, 'title' | 'body'> {
  const lines = head.filter((line) => line !== '');
  let from = title === 'after-first-row' && lines.length > 1 ? 1 : -1;
  if (typeof title === 'object') from = lines.findLastIndex((line) => regex(title.from).test(line));
  if (title === 'last-paragraph') {
    const end = head.findLastIndex((line) => line !== '');
    from = lines.length - (end - head.lastIndexOf('', end));
  }
  if (from < 0) return { title: lines[0] ?? '', body: lines.slice(1).join('\n') };

  // A question may wrap, and notes may follow it.
  const to = lines.findIndex((line, index) => index >= from && line.endsWith('?')) + 1 || lines.length;
  return {
    title: lines.slice(from, to).join(' '),
    body: [...lines.slice(0, from), ...lines.slice(to)].join('\n'),
  };
}
