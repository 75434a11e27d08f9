import { regex } from '../profile/pattern.js';
import type { Profile } from '../profile/profile.js';
import type { Exchange, Frame } from './reading.js';
import { findBox } from './composer-box.js';
import { toMainRows } from './main-rows.js';
import { hasText, indentOf, matchRow, type Row } from './rows.js';

/** The width of a bullet, and so of the indent under it. */
const BULLET_COLUMNS = 2;

/**
 * The last echoed prompt and the last reply under it, in rows as the tool wrapped them. The reply is empty
 * when there is none yet. Null when the screen shows no composer or no conversation.
 */
export function readExchange(profile: Profile, frame: Frame): Exchange | null {
  const rows = toMainRows(profile, frame.text);
  const box = findBox(profile, rows);
  if (!box) return null;

  const { prompt, reply, banner, furniture } = profile.conversation;
  const [headless = [], ...blocks] = toBlocks(
    profile,
    rows.slice(0, box.top).filter((row) => !furniture || !matchRow(furniture, row)),
  );
  const textOf = (block: Row[]): string => blockText(profile, block);
  const opensWith = (bullet: string) => (block: Row[]) => regex(bullet).test(block[0]!.text);
  const echo = blocks.findLastIndex(opensWith(prompt));
  const answer = blocks.slice(echo + 1).findLast(opensWith(reply));
  if (echo >= 0) return { prompt: textOf(blocks[echo]!), reply: textOf(answer ?? []) };
  if (answer) return { prompt: null, reply: textOf(answer) };

  // A reply taller than the pane has lost its bullet too.
  const isWelcome = banner !== undefined && headless.some((row) => regex(banner).test(row.text));
  return isWelcome || !headless.some(hasText) ? null : { prompt: null, reply: textOf(headless) };
}

/** Splits at each bullet, or else where the kind of row changes. The first block is whatever precedes that. */
function toBlocks({ conversation }: Profile, rows: Row[]): Row[][] {
  const { prompt, reply, margin = 0, everyRow } = conversation;
  const blocks: Row[][] = [[]];
  let kind: string | undefined;
  for (const row of rows) {
    if (hasText(row)) {
      const before = kind;
      kind = [prompt, reply].find((pattern) => regex(pattern).test(row.text));
      if (everyRow ? kind !== before : indentOf(row.text) <= margin) blocks.push([]);
    }
    blocks.at(-1)!.push(row);
  }
  return blocks;
}

function blockText({ conversation }: Profile, block: Row[]): string {
  const { prompt, reply, margin = 0, everyRow, suffix } = conversation;
  const lines = block.map(({ text }) => (suffix ? text.replace(regex(suffix), '').trimEnd() : text));
  if (everyRow)
    return lines
      .map((line) => line.replace(regex(`${prompt}|${reply}`), ''))
      .join('\n')
      .trim();

  const [first = ''] = lines;
  const hasBullet = first !== '' && indentOf(first) <= margin;
  const column = (hasBullet ? indentOf(first) : margin) + BULLET_COLUMNS;
  return lines
    .map((line, index) =>
      index === 0 && hasBullet ? line.replace(/^ *\S+/, '') : line.slice(Math.min(column, indentOf(line))),
    )
    .join('\n')
    .trim();
}
