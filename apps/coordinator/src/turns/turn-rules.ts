import type { Row } from '#db';
import { HOLD_WORDS, isTurnOver, newId, type HoldReason, type TurnProgress, type TurnState } from '#protocol';
import { opening } from '../audit/audit-row.js';
import type { SessionChange } from '../sessions/session-change.js';

// No user can have these names.
const PANE_AUTHOR = '(pane)';
export const MUSTER_AUTHOR = '(muster)';

function announce(change: SessionChange, turn: Row.Turn, reason?: string): void {
  change.movedTurns.add(turn);
  change.append({ kind: 'turn', turnId: turn.id, state: turn.state, author: turn.author, reason });
}

export interface NewTurn {
  id?: string;
  text: string;
  author: string;
  key?: string;
  command?: boolean;
  expiresIn?: number;
}

function addTurn(
  change: SessionChange,
  { id = newId('turn'), text, author, key, command = false, expiresIn }: NewTurn,
): Row.Turn {
  const { session } = change;
  const turn: Row.Turn = {
    id,
    sessionId: session.id,
    number: ++session.lastTurn,
    state: 'queued',
    text,
    command,
    reply: null,
    replySource: null,
    author,
    key: key ?? null,
    held: null,
    reason: null,
    createdAt: change.now,
    expiresAt: expiresIn ? new Date(change.now.getTime() + expiresIn * 1000) : null,
    deliveredAt: null,
    endedAt: null,
  };
  session.openTurns++;
  change.addTurn(turn);
  change.audit(author, command ? 'command' : 'prompt', { turnId: id, text: opening(text) });
  if (turn.number === 1) change.append({ kind: 'intent', text });
  return turn;
}

export function queueTurn(change: SessionChange, request: NewTurn): Row.Turn {
  const turn = addTurn(change, request);
  announce(change, turn);
  return turn;
}

/** Records a prompt that a person has submitted in the pane. */
export function recordTypedTurn(change: SessionChange, id: string, text: string): void {
  moveTurn(change, addTurn(change, { id, text, author: PANE_AUTHOR }), { state: 'delivered' });
}

export function dispatchTurn(change: SessionChange, turn: Row.Turn): void {
  turn.state = 'dispatched';
  announce(change, turn);
  change.call(
    'pane.send',
    {
      sessionId: turn.sessionId,
      turnId: turn.id,
      text: turn.text,
      command: turn.command,
      expiresAt: turn.expiresAt?.getTime(),
    },
    turn.id,
  );
}

/** Puts a turn back in the queue. Only the worker's word that it typed nothing may do this. */
export function holdTurn(change: SessionChange, turn: Row.Turn, held: HoldReason): void {
  if (turn.state !== 'dispatched') return;
  turn.state = 'queued';
  turn.held = held;
  announce(change, turn, HOLD_WORDS[held]);
}

/** A turn only moves forward. An ended one stays so, except that late proof settles a doubtful delivery. */
function mayMove(from: TurnState, to: TurnProgress['state']): boolean {
  if (from === 'unconfirmed') return to === 'delivered';
  return from !== to && !isTurnOver(from);
}

export function moveTurn(change: SessionChange, turn: Row.Turn, progress: TurnProgress): void {
  const { state, reply, replySource, reason } = progress;
  if (!mayMove(turn.state, state)) return;

  change.session.openTurns += Number(isTurnOver(turn.state)) - Number(isTurnOver(state));
  Object.assign(turn, {
    state,
    reply: reply ?? null,
    replySource: replySource ?? null,
    reason: reason ?? null,
    held: null,
    deliveredAt: state === 'delivered' ? change.now : turn.deliveredAt,
    endedAt: isTurnOver(state) ? change.now : null,
  } satisfies Partial<Row.Turn>);

  const turnId = turn.id;
  if (state === 'delivered')
    change.append({ kind: 'driver', event: { type: 'start', turnId, prompt: turn.text } });
  if (reply !== undefined) change.append({ kind: 'driver', event: { type: 'result', turnId, text: reply } });
  if (state === 'failed')
    change.append({ kind: 'driver', event: { type: 'error', turnId, message: reason ?? '' } });
  announce(change, turn, reason);
}
