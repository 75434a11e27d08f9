import type { Row } from '#db';
import { EXPIRED, hasNoAgent, paneHold, type TurnProgress } from '#protocol';
import { applyRules } from '../choices/permission-rules.js';
import { withdrawQuestion } from '../choices/question-rules.js';
import { answerIfDue } from '../choices/resolve-question.js';
import { advanceAdoption } from '../handoff/adoption.js';
import { advancePlans, beginEnding } from '../handoff/closing.js';
import { advanceWatch } from '../handoff/watch.js';
import { needOf } from '../inbox/need.js';
import { advanceQueueRun, freeUntypedEntry } from '../queue/queue-rules.js';
import { notificationDue } from '../notifications/notification-rules.js';
import { dispatchTurn, moveTurn } from '../turns/turn-rules.js';
import { capDeadline, enforceBudget } from '../usage/budget-rules.js';
import { activityOf, isInQueueRun } from './run.js';
import type { SessionChange } from './session-change.js';
import type { SessionRow } from './session-row.js';

/** What waits for another session, or for room on a machine, is looked at again this often. */
const RETRY_MS = 3000;

/** What follows from a session's state, whatever changed it. It runs at the end of every change. */
export async function advance(change: SessionChange): Promise<void> {
  const { session } = change;
  const isLive = (): boolean => !session.ending && !hasNoAgent(session.status);

  await advancePlans(change);
  if (isLive()) await answerIfDue(change);
  enforceBudget(change);
  if (isLive()) {
    applyRules(change);
    await dropExpired(change);
    await advanceQueueRun(change);
    await dispatchNext(change);
  } else {
    withdrawQuestion(change);
    await freeUntypedEntry(change);
    await dropQueue(change);
  }
  if (session.autoFinish && session.openTurns === 0) await finishByItself(change);
  endDeadRun(change);

  advanceWatch(change);
  advanceAdoption(change);
  session.activity = activityOf(session.run, !!session.choice);
  session.wakeAt = nextWake(change);
  change.notification = notificationDue(change, noteNeed(change));
}

/** Gives whether the need has changed. */
function noteNeed({ session, entries, now, was }: SessionChange): boolean {
  const need = needOf(session)?.need ?? null;
  const isNew = need !== session.need || entries.some(({ event }) => event.kind === 'choice');
  // A worker that restarts gives an open dialog a new id, though it has waited just as long.
  const [before, after] = [was.meta.pendingChoice, session.meta.pendingChoice];
  const isRenewed = need === session.need && before?.title === after?.title && before?.body === after?.body;
  if (isNew && !isRenewed)
    Object.assign(session, { need, needSince: need && now } satisfies Partial<SessionRow>);
  return isNew;
}

function nextWake({ session, now }: SessionChange): Date | null {
  const { question, watch, adoption, closing, fix } = session.run;
  const times = [
    question?.autoAcceptAt && Date.parse(question.autoAcceptAt),
    capDeadline(session)?.at,
    watch?.nextAt,
    adoption?.nextAt,
    !!(fix ?? closing?.drives ?? closing?.step === 'follow-up') && now.getTime() + RETRY_MS,
  ].filter((at) => typeof at === 'number');
  return times.length > 0 ? new Date(Math.min(...times)) : null;
}

async function dropExpired(change: SessionChange): Promise<void> {
  const expired = (): Row.Turn[] =>
    change.turnsIn('queued').filter(({ expiresAt }) => expiresAt && expiresAt <= change.now);
  if (expired().length === 0) return;
  // With the head of the queue gone, the rest is needed to know which turn is next.
  await change.read({ state: 'queued' });
  for (const turn of expired()) moveTurn(change, turn, EXPIRED);
}

async function dispatchNext(change: SessionChange): Promise<void> {
  const { session } = change;
  if (!session.online || paneHold(session) || change.turnsIn('dispatched', 'delivered').length > 0) return;
  const first = session.run.firstTurn ? await change.turn(session.run.firstTurn) : undefined;
  if (first?.state === 'queued') return dispatchTurn(change, first);
  session.run.firstTurn = undefined;
  const [next] = change.turnsIn('queued');
  if (next) dispatchTurn(change, next);
}

function neverTyped(session: SessionRow): TurnProgress {
  if (session.ending || (session.status === 'ended' && session.meta.outcome !== 'failed')) {
    return { state: 'cancelled', reason: 'the session ended before it was typed' };
  }
  const cause = session.status === 'exited' ? 'the agent has exited' : 'there is no agent';
  return {
    state: 'failed',
    reason: `it was not typed, because ${cause}${session.detail ? `: ${session.detail}` : ''}`,
  };
}

/** Turns in flight are left alone: only the worker knows what became of them. */
async function dropQueue(change: SessionChange): Promise<void> {
  if (change.session.openTurns === change.turnsIn('dispatched', 'delivered').length) return;
  await change.read({ state: 'queued' });
  for (const turn of change.turnsIn('queued')) moveTurn(change, turn, neverTyped(change.session));
}

async function finishByItself(change: SessionChange): Promise<void> {
  const { status, ending, run, detail } = change.session;
  if (ending || status === 'ended' || run.question) return;
  if (
    (isInQueueRun(run) || (run.followsUp && (await change.lastTurn())?.state === 'unconfirmed')) &&
    hasNoAgent(status)
  )
    return beginEnding(change, { kind: 'end', ok: false, detail: `the agent is gone (${detail})` });
  if (isInQueueRun(run)) return;

  // An answer can overtake the queue, so the last turn by number need not be the last to end.
  const last = [...change.movedTurns].findLast(({ endedAt }) => endedAt) ?? (await change.lastTurn());
  // After a doubtful delivery the agent may be at work on the prompt, so a person decides.
  if (last ? last.state === 'unconfirmed' : !run.queueRun) return;
  if (!last && run.queueRun?.fault)
    return beginEnding(change, { kind: 'end', ok: false, detail: run.queueRun.fault });
  if (!last || last.state === 'done') return beginEnding(change, { kind: 'end', ok: true });
  beginEnding(change, {
    kind: 'end',
    ok: false,
    stopped: last.state !== 'failed',
    detail: last.reason ?? undefined,
  });
}

/** The run is over, though the session stays for a person to resume or finish. */
function endDeadRun(change: SessionChange): void {
  const { status, ending, meta, autoFinish, openTurns, detail } = change.session;
  if (ending || !hasNoAgent(status) || meta.outcome !== 'running') return;
  // How its last turn ends decides how such a session does.
  if (autoFinish && openTurns > 0) return;
  change.append({ kind: 'end', ok: false, stopped: true, detail: `the agent is gone (${detail})` });
}
