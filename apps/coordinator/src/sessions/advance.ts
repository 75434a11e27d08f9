import type { Row } from '#db';
import { EXPIRED, hasNoAgent, paneHold, type TurnProgress } from '#protocol';
import { dispatchTurn, moveTurn } from '../turns/turn-rules.js';
import type { SessionChange } from './session-change.js';
import type { SessionRow } from './session-row.js';
import { beginEnding } from './session-rules.js';

/** What follows from a session's state, whatever changed it. It runs at the end of every change. */
export async function advance(change: SessionChange): Promise<void> {
  const { session } = change;
  if (session.ending || hasNoAgent(session.status)) await dropQueue(change);
  else {
    await dropExpired(change);
    dispatchNext(change);
  }

  if (session.autoFinish && session.openTurns === 0 && session.status !== 'ended')
    await finishByItself(change);
}

async function dropExpired(change: SessionChange): Promise<void> {
  const expired = (): Row.Turn[] =>
    change.turnsIn('queued').filter(({ expiresAt }) => expiresAt && expiresAt <= change.now);
  if (expired().length === 0) return;
  // With the head of the queue gone, the rest is needed to know which turn is next.
  await change.read({ state: 'queued' });
  for (const turn of expired()) moveTurn(change, turn, EXPIRED);
}

function dispatchNext(change: SessionChange): void {
  const { session } = change;
  if (!session.online || paneHold(session) || change.turnsIn('dispatched', 'delivered').length > 0) return;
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
  const last = await change.lastTurn();
  // After a doubtful delivery the agent may be at work on the prompt, so a person decides.
  if (!last || last.state === 'unconfirmed') return;
  if (last.state === 'done') beginEnding(change, { kind: 'end', ok: true });
  else
    beginEnding(change, {
      kind: 'end',
      ok: false,
      stopped: last.state !== 'failed',
      detail: last.reason ?? undefined,
    });
}
