import { regex } from '../pattern.js';
import type { Profile } from '../profile.js';
import type { Exchange, Frame } from '../reading.js';
import { findBox } from './composer-box.js';
import { hasText, matchRow, type Row, startsAtEdge, toRows } from './rows.js';

/** The width of a bullet, and so of the indent under it. */
const BULLET_COLUMNS = 2;

/**
 * The last echoed prompt and the last reply under it, in rows as the tool wrapped them. The reply is empty
 * when there is none yet. Null when the screen shows no composer or no conversation.
 */
export function readExchange(profile: Profile, frame: Frame): Exchange | null {
  const rows = toRows(frame.text);
  const box = findBox(profile, rows);
  if (!box) return null;

  const { prompt, reply, banner, furniture } = profile.conversation;
  const [headless = [], ...blocks] = toBlocks(
    rows.slice(0, box.top).filter((row) => !furniture || !matchRow(furniture, row)),
  );
  const opensWith = (bullet: string) => (block: Row[]) => regex(bullet).test(block[0]!.text);
  const echo = blocks.findLastIndex(opensWith(prompt));
  const answer = blocks.slice(echo + 1).findLast(opensWith(reply));
  if (echo >= 0) return { prompt: textOf(blocks[echo]!), reply: textOf(answer ?? []) };
  if (answer) return { prompt: null, reply: textOf(answer) };

  // A reply taller than the pane has lost its bullet too.
  const isWelcome = banner !== undefined && headless.some((row) => regex(banner).test(row.text));
  return isWelcome || !headless.some(hasText) ? null : { prompt: null, reply: textOf(headless) };
}

/** Splits at each bullet. The first block is whatever precedes the first bullet. */
function toBlocks(rows: Row[]): Row[][] {
  const blocks: Row[][] = [[]];
  for (const row of rows) {
    if (startsAtEdge(row)) blocks.push([]);
    blocks.at(-1)!.push(row);
  }
  return blocks;
}

function textOf(block: Row[]): string {
  return block
    .map((row) => row.text.slice(BULLET_COLUMNS))
    .join('\n')
    .trim();
}
