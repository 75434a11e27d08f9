import {
  HANDOFF_LEVELS,
  type Armed,
  type FollowUpSkip,
  type HandoffLevel,
  type Merge,
  type SkipReason,
} from '#protocol';
import type { Meta } from './fold.js';

export function armedFor(level: HandoffLevel): Armed {
  const has = (least: HandoffLevel): boolean =>
    HANDOFF_LEVELS.indexOf(level) >= HANDOFF_LEVELS.indexOf(least);
  return { push: has('push'), pr: has('pr'), merge: has('merge') };
}

/** The reasons to skip a handoff that need no look at the repository. */
export function skipUnseen(meta: Meta, run: { ok: boolean; checkFailed?: boolean }): SkipReason | null {
  if (!meta.handoff?.push) return 'not-armed';
  if (run.checkFailed) return 'check-failed';
  if (!run.ok) return 'run-stopped';
  return meta.fake ? 'fake-run' : null;
}

export function skipFollowUp(meta: Meta, run: { ok: boolean }): FollowUpSkip | null {
  if (!meta.readyForMerge) return 'not-ready-for-merge';
  if (!run.ok) return 'run-stopped';
  if (meta.fake) return 'fake-run';
  return meta.sessionName ? null : 'no-session-name';
}

interface KnownPr {
  number: number;
  state: 'open' | 'merged' | 'closed';
  head: string | null;
}

/** The pull request, from the newest on, that makes another one needless. Others may have added to `ours`. */
export function standingPr<Pr extends KnownPr>(
  prs: Pr[],
  tip: string,
  ours?: { number: number; tip?: string },
): Pr | undefined {
  const [latest] = prs;
  const hasHadTip = (latest?.head ?? tip) === tip || (ours?.number === latest?.number && ours?.tip === tip);
  return prs.find(({ state }) => state === 'open') ?? (hasHadTip ? latest : undefined);
}

/** Null when the merge is authorised. A person's word needs no other. */
export function withholdMerge(word: 'unready' | 'agent' | 'person', hasOpenTodo: boolean): Merge | null {
  if (word === 'unready') return { outcome: 'withheld', reason: 'not-ready-for-merge' };
  return word === 'agent' && hasOpenTodo ? { outcome: 'withheld', reason: 'session-todo-open' } : null;
}

/** Checks take a while to be reported at all. */
const CHECKS_APPEAR_MS = 3 * 60_000;

export function checksVerdict(
  { checks, createdAt }: { checks: 'green' | 'red' | 'pending' | 'none'; createdAt: number },
  { hasCi, now }: { hasCi: boolean; now: number },
): 'green' | 'red' | 'pending' {
  if (checks !== 'none') return checks;
  return !hasCi && now - createdAt >= CHECKS_APPEAR_MS ? 'green' : 'pending';
}
