import { regex } from '../profile/pattern.js';
import type { Profile } from '../profile/profile.js';
import type { Dialog } from './reading.js';
import { findAbove, hasText, matchRow, type Row } from './rows.js';

/** The tool's notice of a usage limit, when no prompt or reply has come after it. */
export function readLimitNotice(profile: Profile, rows: Row[]): string | null {
  const notice = findNotice(profile, rows);
  if (notice < 0) return null;
  const { prompt, reply } = profile.conversation;
  const isLater = (row: Row): boolean => regex(prompt).test(row.text) || regex(reply).test(row.text);
  return rows.slice(notice + 1).some(isLater) ? null : wordsFrom(rows, notice);
}

/** The words of a wait-or-upgrade menu. It is never offered as a choice, since one option spends money. */
export function readLimitMenu(profile: Profile, rows: Row[], dialog: Dialog): string | null {
  const option = profile.limit?.menuOption;
  const waits = option && dialog.options.find(({ label }) => regex(option).test(label));
  if (!waits) return null;
  const notice = findNotice(profile, rows);
  return notice < 0 ? `${dialog.title} ${dialog.body}`.trim() : wordsFrom(rows, notice);
}

function findNotice({ limit }: Profile, rows: Row[]): number {
  return limit ? findAbove(rows, rows.length, (row) => matchRow(limit.notice, row) !== null) : -1;
}

/** The paragraph that starts at this row, less its bullet. */
function wordsFrom(rows: Row[], start: number): string {
  const end = rows.findIndex((row, index) => index > start && !hasText(row));
  return rows
    .slice(start, end < 0 ? undefined : end)
    .map((row) => row.text.trim())
    .join(' ')
    .replace(/^[^\p{L}\p{N}[]+/u, '');
}
