import { hasNoAgent, type Spent, type Usage } from '#protocol';
import { addSpent, NO_USAGE, reachedCap } from '#timeline';
import { beginEnding } from '../handoff/closing.js';
import type { Run } from '../sessions/run.js';
import type { SessionChange } from '../sessions/session-change.js';
import type { SessionRow } from '../sessions/session-row.js';

function announceUsage(change: SessionChange, more: Run['usage']): void {
  const { run } = change.session;
  const { tool = NO_USAGE, signalled = NO_USAGE } = (run.usage = { ...run.usage, ...more });
  change.append({
    kind: 'usage',
    ...addSpent(tool, signalled),
    turns: Math.max(tool.turns, signalled.turns),
  });
}

/** The running totals from the tool's own records. */
export function usageReported(change: SessionChange, tool: Usage): void {
  announceUsage(change, { tool });
}

/** A signal only adds, so no agent can talk its way under a cap. */
export function spendingSignalled(change: SessionChange, spent: Spent): void {
  const { run, meta } = change.session;
  const signalled = addSpent(run.usage?.signalled ?? NO_USAGE, spent);
  announceUsage(change, { signalled: { ...signalled, turns: meta.turnsBegun ?? 0 } });
}

/** The next cap that the clock alone would reach. */
export function capDeadline(session: SessionRow): { at: number; cap: string } | undefined {
  const { budget: { seconds, idleSeconds } = {}, allowance, queueRun } = session.run;
  if (!allowance || session.ending || hasNoAgent(session.status)) return undefined;
  const { settledAt } = session.meta;
  const isIdle = session.status === 'idle' && session.openTurns === 0 && !session.draft && !queueRun?.callId;
  const deadlines = [
    seconds && { at: Math.ceil(allowance.since + seconds * 1000), cap: `${seconds} s` },
    idleSeconds &&
      isIdle &&
      settledAt && {
        at: Math.ceil(Date.parse(settledAt) + idleSeconds * 1000),
        cap: `${idleSeconds} s idle`,
      },
  ];
  return deadlines.filter((deadline) => typeof deadline === 'object').sort((a, b) => a.at - b.at)[0];
}

/** A run that is about to finish by itself needs no further turn, and so is within its cap. */
function reachedTurns({ run, meta, autoFinish, openTurns, ending }: SessionRow): string | null {
  const turns = run.budget?.turns ?? Infinity;
  const isFinishing = !!ending || (autoFinish && openTurns === 0 && !run.question);
  const isReached = (meta.turnsBegun ?? 0) - run.allowance!.turns >= turns;
  return isReached && !isFinishing ? `${turns} turn${turns === 1 ? '' : 's'}` : null;
}

/** Time stops a turn that is under way. The other caps are checked between turns. */
export function enforceBudget(change: SessionChange): void {
  const { session, now } = change;
  const { budget, allowance } = session.run;
  if (!budget || !allowance || session.status === 'ended') return;
  const deadline = capDeadline(session);
  const isBetweenTurns = change.turnsIn('dispatched', 'delivered').length === 0;
  const cap =
    (deadline && deadline.at <= now.getTime() && deadline.cap) ||
    (isBetweenTurns &&
      (reachedCap(budget, session.meta.usage ?? NO_USAGE, allowance.usage) ?? reachedTurns(session)));
  if (cap)
    beginEnding(change, { kind: 'end', ok: false, stopped: true, detail: `it reached its cap of ${cap}` });
}
