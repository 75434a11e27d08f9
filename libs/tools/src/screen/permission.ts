import type { Choice } from '#protocol';
import type { PendingCommand } from '../channel.js';
import { regex } from '../pattern.js';
import type { Profile } from '../profile.js';
import type { Dialog } from '../reading.js';

/** `doubtful` says more than `unknown`: the dialog may well be about another command than it seems. */
export type PermissionReading = NonNullable<Choice['permission']> | 'unknown' | 'doubtful';

/**
 * The command that a dialog asks to run. The channel has the exact text, and cannot say which dialog is up.
 * The screen can, but it loses white space and shows the model's words too. So the two must agree.
 */
export function readPermission(
  { shellDialog: rule }: Profile,
  { title, body, options }: Dialog,
  pending: PendingCommand[],
): PermissionReading {
  if (!rule || !regex(rule.title).test(title)) return 'unknown';
  const { command: whole, tail } = regex(rule.body).exec(body)?.groups ?? {};
  const [allow, deny] = [rule.allow, rule.deny].map((pattern) =>
    options.filter(({ label }) => regex(pattern).test(label)),
  );
  if (allow?.length !== 1 || deny?.length !== 1) return 'unknown';
  if (pending.includes(null)) return 'doubtful';

  const shown = whole ? [squeezed(whole)] : endingsOf(tail ?? '');
  const commands = [...new Set(pending)].filter((each) => each !== null);
  const command = commands.find((each) => shown.includes(squeezed(each)));
  if (!command) return 'unknown';
  const isClear =
    !UNSHOWN.test(command) && commands.every((each) => each === command || !overlap(each, command));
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

/** One command can pass for another when it is cut short, or when its description supplies the rest. */
function overlap(...pair: [string, string]): boolean {
  const [one = '', other = ''] = pair.map((command) => command.replace(/[^\p{L}\p{N}]+/gu, ''));
  return one.includes(other) || other.includes(one);
}
