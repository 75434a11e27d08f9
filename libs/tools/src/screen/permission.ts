import type { Choice } from '#protocol';
import type { PendingCommand } from '../channel/channel.js';
import { regex } from '../profile/pattern.js';
import type { Profile } from '../profile/profile.js';
import type { Dialog } from './reading.js';

/** `doubtful` says more than `unknown`: the dialog may well be about another command than it seems. */
export type PermissionReading = NonNullable<Choice['permission']> | 'unknown' | 'doubtful';

/**
 * The command that a dialog asks to run. The channel has the exact text, and cannot say which dialog is up.
 * The screen can, but it loses white space and shows the model's words too. So the two must agree.
 */
export function readPermission(
  { shellDialog: rule }: Profile,
  { title, body, fenced, options }: Dialog,
  pending: PendingCommand[],
): PermissionReading {
  if (!rule || !regex(rule.title).test(title)) return 'unknown';
  const match = regex(rule.body).exec(body);
  if (!match) return 'unknown';
  const { command: whole = fenced, tail = '' } = match.groups ?? {};
  const [allow, deny] = [rule.allow, rule.deny].map((pattern) =>
    options.filter(({ label }) => regex(pattern).test(label)),
  );
  if (allow?.length !== 1 || deny?.length !== 1) return 'unknown';
  if (pending.includes(null)) return 'doubtful';

  const shown = whole ? [squeezed(whole)] : endingsOf(tail);
  const commands = [...new Set(pending)].filter((each) => each !== null);
  const command = commands.find((each) => shown.includes(squeezed(each)));
  if (!command) return 'unknown';
  const rows = (whole ?? tail).split('\n').filter(Boolean);
  const isClear =
    !UNSHOWN.test(command) && commands.every((each) => each === command || !couldShow(each, command, rows));
  return isClear ? { command, allow: allow[0]!.id, deny: deny[0]!.id } : 'doubtful';
}

/** Characters that a screen does not draw as they are, or that would not reach the coordinator unchanged. */
const UNSHOWN = /[^\P{Cc}\t\n]|\p{Cs}/u;

function squeezed(text: string): string {
  return text.replace(/\s+/g, '');
}

function endingsOf(text: string): string[] {
  const rows = text.split('\n').map(squeezed).filter(Boolean);
  return rows.map((_, first) => rows.slice(first).join(''));
}

/**
 * One command can pass for another when its description supplies the rest, or when the tool leaves part of it
 * out, even in the middle. What is left of it then still makes up a row.
 */
function couldShow(other: string, command: string, rows: string[]): boolean {
  const letters = lettersOf(other);
  return lettersOf(command).includes(letters) || rows.some((row) => letters.includes(lettersOf(row)));
}

function lettersOf(text: string): string {
  return text.replace(/[^\p{L}\p{N}]+/gu, '');
}
