import { regex } from '../profile/pattern.js';
import type { Profile } from '../profile/profile.js';
import { hasText, toRows } from './rows.js';

const FATAL_TAIL_ROWS = 10;

/** A context meter, which ends like a zsh prompt. */
const PERCENTAGE = /\d%$/;

/**
 * Whether the tool is still in the pane, from its text alone; null is a capture that failed. An unfamiliar
 * screen is alive, since a relaunch would type into a live composer. So is the last frame of a killed tool:
 * `explainScreen` sees through that.
 */
export function readLiveness(
  { liveness }: Profile,
  text: string | null,
): { alive: true } | { alive: false; reason: string } {
  const rows = toRows(text ?? '')
    .filter(hasText)
    .map((row) => row.text);
  const unreadable = text === null ? 'capture error' : 'empty output';
  const reason = rows.length > 0 ? whyExited(liveness, rows) : liveness.unreadableIsExited && unreadable;
  return reason ? { alive: false, reason } : { alive: true };
}

function whyExited(liveness: Profile['liveness'], rows: string[]): string | null {
  const tail = rows.slice(-(liveness.aliveTailLines ?? rows.length));
  if (liveness.alivePatterns.some((pattern) => tail.some((row) => regex(pattern).test(row)))) return null;

  const recent = rows.slice(-FATAL_TAIL_ROWS);
  const fatal =
    liveness.fatalPatterns.find((words) => recent.some((row) => row.includes(words))) ??
    liveness.fatalRegexPatterns.find((pattern) => recent.some((row) => regex(pattern).test(row)));
  if (fatal) return `error pattern: ${fatal}`;

  const last = rows.at(-1)!.trim();
  if (PERCENTAGE.test(last)) return null;
  if (liveness.shellPromptPatterns.some((pattern) => regex(pattern).test(last)))
    return `shell prompt detected: ${last}`;
  const isShort = last.length < liveness.maxShellPromptLength;
  return isShort && liveness.shellPromptEndings.some((ending) => last.endsWith(ending))
    ? `shell prompt ending detected: ${last}`
    : null;
}
