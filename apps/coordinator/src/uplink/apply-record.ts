import { CALLS, isTurnOver, type CallOutcome, type UplinkRecord, type WorkerEvent } from '#protocol';
import { rulingAnswered } from '../choices/permission-rules.js';
import { promptCame } from '../choices/question-rules.js';
import { adoptionAnswered } from '../handoff/adoption.js';
import { endSession, stepAnswered } from '../handoff/closing.js';
import { disarmAnswered, watchAnswered } from '../handoff/watch.js';
import { queueRead } from '../queue/queue-rules.js';
import type { SessionChange } from '../sessions/session-change.js';
import { paneChanged, paneStarted, resumeFailed } from '../sessions/session-rules.js';
import { applyReply } from '../signals/signal-rules.js';
import { holdTurn, moveTurn, recordTypedTurn } from '../turns/turn-rules.js';
import { usageReported } from '../usage/budget-rules.js';
import type { OpenCall } from './uplink-sql.js';

/** A record that can never be taken, however often it is sent. */
export class BadRecord extends Error {}

interface Step {
  record: UplinkRecord;
  /** Null for the answer to a call that belongs to no session. */
  sessionId: string | null;
  apply: (change: SessionChange) => Promise<void>;
}

/** What a record does. An answer takes its call out of `openCalls`, so that a repeat of it does nothing. */
export function stepFor(record: UplinkRecord, openCalls: Map<string, OpenCall>): Step | null {
  if (record.type !== 'result')
    return { record, sessionId: record.sessionId, apply: (change) => applyRecord(change, record) };
  const call = openCalls.get(record.callId);
  openCalls.delete(record.callId);
  return call
    ? { record, sessionId: call.sessionId, apply: (change) => applyAnswer(change, call, record.outcome) }
    : null;
}

async function applyRecord(
  change: SessionChange,
  record: Exclude<UplinkRecord, { type: 'result' }>,
): Promise<void> {
  switch (record.type) {
    case 'pane':
      return paneChanged(change, record.state);
    case 'event':
      return applyEvent(change, record.event);
    case 'typed':
      promptCame(change, record.turnId);
      return recordTypedTurn(change, record.turnId, record.text);
    case 'turn': {
      const turn = await change.turn(record.turnId);
      if (!turn) throw new BadRecord('the session has no such turn');
      const wasOpen = !isTurnOver(turn.state);
      moveTurn(change, turn, record.progress);
      if (wasOpen && turn.replySource === 'channel' && turn.reply) applyReply(change, turn.reply);
    }
  }
}

function applyEvent(change: SessionChange, event: WorkerEvent): void {
  if (event.kind === 'usage') return usageReported(change, event);
  change.append(event);
  if (event.kind === 'driver' && event.event.type === 'result') applyReply(change, event.event.text);
  if (!('author' in event) || event.kind === 'choice-resolved') return;
  const { kind, author, ...detail } = event;
  change.audit(author, kind, detail);
}

/** What a call's answer does to its session. The other calls matter only to whoever waits for them. */
async function applyAnswer(change: SessionChange, call: OpenCall, outcome: CallOutcome): Promise<void> {
  switch (call.tool) {
    case 'pane.start':
    case 'pane.adopt':
    case 'pane.resume':
      return startAnswered(change, outcome, call.tool === 'pane.resume');
    case 'pane.send':
      return sendAnswered(change, call.turnId!, outcome);
    case 'pane.answer':
      return rulingAnswered(change, call.id, outcome);
    case 'workspace.queue':
      return queueRead(change, call.id, outcome);
    case 'workspace.watch':
      return watchAnswered(change, call.id, outcome);
    case 'workspace.disarm':
      return disarmAnswered(change, outcome);
    case 'workspace.adopt':
      return adoptionAnswered(change, call.id, outcome);
    case 'workspace.rename':
      return outcome.ok ? undefined : change.log(`The branch keeps its name. ${outcome.error.detail}`);
    default:
      return stepAnswered(change, call.id, outcome);
  }
}

function startAnswered(change: SessionChange, outcome: CallOutcome, isResume: boolean): void {
  if (change.session.status === 'ended') return;
  if (outcome.ok) return paneStarted(change, CALLS['pane.start'].result.parse(outcome.result));
  if (isResume) return resumeFailed(change, `${outcome.error.detail} ${outcome.error.fix}`);
  change.session.run.startFault = outcome.error.code;
  const failure = { kind: 'end', ok: false, detail: `${outcome.error.detail} ${outcome.error.fix}` } as const;
  endSession(change, change.session.ending ?? failure);
}

async function sendAnswered(change: SessionChange, turnId: string, outcome: CallOutcome): Promise<void> {
  const turn = await change.turn(turnId);
  if (turn?.state !== 'dispatched') return;
  // A worker refuses a send only before its first key.
  if (!outcome.ok)
    return moveTurn(change, turn, { state: 'failed', reason: `it was not typed. ${outcome.error.detail}` });

  const { held } = CALLS['pane.send'].result.parse(outcome.result);
  if (held) holdTurn(change, turn, held);
  else
    moveTurn(change, turn, { state: 'unconfirmed', reason: "the worker's report of the delivery was lost" });
}
