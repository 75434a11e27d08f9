import { hasNoAgent, newId, Refusal, type CallResult, type PaneState } from '#protocol';
import { moveTurn, MUSTER_AUTHOR, queueTurn } from '../turns/turn-rules.js';
import type { SessionChange } from './session-change.js';
import type { EndEvent, SessionRow } from './session-row.js';

const MOST_RELAUNCHES = 3;
const RELAUNCH_WINDOW_MS = 10 * 60_000;

/** The fields of a session that no pane is reporting on. */
export const NO_PANE = {
  detail: null,
  mode: 'unknown',
  modeTarget: null,
  resetsAt: null,
  screen: null,
  draft: false,
  background: null,
  choice: null,
  pane: null,
  agentKeyHash: null,
} as const;

/** Refuses what needs a running agent. */
export function requireAgent(session: SessionRow): void {
  if (!session.ending && !hasNoAgent(session.status)) return;
  const state =
    session.status === 'exited'
      ? `The agent of ${session.name} has exited`
      : `The session ${session.name} ${session.status === 'lost' ? 'has lost its pane' : 'has ended'}`;
  throw new Refusal(
    'E_NO_AGENT',
    `${state}, so nothing was sent.`,
    `Continue it with \`muster resume -s ${session.name}\`, or start a new session.`,
  );
}

export function announceStatus(change: SessionChange): void {
  const { status, mode, detail, draft, background } = change.session;
  change.append({
    kind: 'status',
    status,
    mode,
    detail: detail ?? undefined,
    draft: draft || undefined,
    background: background ?? undefined,
  });
}

export function paneStarted(change: SessionChange, started: CallResult<'pane.start'>): void {
  const { session } = change;
  session.pane = started.pane;
  session.agentKeyHash = started.agentKeyHash ?? null;
  const { workspace, fake, model, sessionLink, systemPrompt } = started;
  change.append({ kind: 'session', driver: session.tool, workspace, fake, model, sessionLink });
  if (systemPrompt) change.append({ kind: 'system-prompt', text: systemPrompt });
  if (started.branch) change.append({ kind: 'branch', branch: started.branch });
}

export async function paneChanged(change: SessionChange, state: PaneState): Promise<void> {
  const { session } = change;
  if (session.status === 'ended') return;

  const before = { ...session };
  Object.assign(session, state);
  const fields = ['status', 'mode', 'detail', 'draft', 'background'] as const;
  if (fields.some((field) => before[field] !== session[field])) announceStatus(change);
  if (state.choice && state.choice.id !== before.choice?.id)
    change.append({ kind: 'choice', ...state.choice });
  if (state.status === 'idle' && before.status !== 'idle') change.append({ kind: 'settled' });

  if (session.ending || before.status === session.status) return;
  if (hasNoAgent(session.status)) await relaunch(change);
  if (
    before.status === 'limited' &&
    session.status === 'idle' &&
    session.resumeAfterLimit &&
    session.openTurns === 0
  ) {
    queueTurn(change, { text: 'The usage limit is over. Continue.', author: MUSTER_AUTHOR });
  }
}

/** Asks the worker for the session's next leg. */
export function beginResume(change: SessionChange, orFresh: boolean): void {
  const { session } = change;
  Object.assign(session, NO_PANE, {
    status: 'starting',
    liveName: session.name,
  } satisfies Partial<SessionRow>);
  announceStatus(change);
  change.call('pane.resume', { sessionId: session.id, attempt: newId('call'), orFresh });
}

async function relaunch(change: SessionChange): Promise<void> {
  const { session, now } = change;
  if (!session.relaunches) return;
  if (!(await change.ownerMayStart()))
    return change.append({
      kind: 'log',
      message: 'Not relaunched: its owner may no longer use this machine.',
    });
  const recent = session.relaunches.filter((at) => now.getTime() - at < RELAUNCH_WINDOW_MS);
  if (recent.length >= MOST_RELAUNCHES) {
    return change.append({
      kind: 'log',
      message: `Not relaunched: it has died ${MOST_RELAUNCHES + 1} times in 10 minutes.`,
    });
  }
  session.relaunches = [...recent, now.getTime()];
  change.append({ kind: 'log', message: `Relaunching the agent, which is gone (${session.detail}).` });
  beginResume(change, true);
}

/** The session stays, so that a person can read why and try again. */
export function resumeFailed(change: SessionChange, detail: string): void {
  Object.assign(change.session, { status: 'exited', detail } satisfies Partial<SessionRow>);
  announceStatus(change);
}

/** Asks the worker to stop the agent. The first request decides how the session ends. */
export function beginEnding(change: SessionChange, end: EndEvent): void {
  const { session } = change;
  if (session.ending || session.status === 'ended') return;
  if (!session.machineId) return endSession(change, end);
  session.ending = end;
  change.call('pane.stop', { sessionId: session.id });
}

/** Only for when no agent is running, or its machine is gone for good. */
export function endSession(change: SessionChange, end: EndEvent): void {
  const { session } = change;
  if (session.status === 'ended') return;
  for (const turn of change.turnsIn('delivered')) {
    moveTurn(change, turn, { state: 'interrupted', reason: 'the session ended' });
  }
  Object.assign(session, NO_PANE, {
    status: 'ended',
    detail: end.detail ?? null,
    liveName: null,
    pending: null,
    ending: null,
  } satisfies Partial<SessionRow>);
  announceStatus(change);
  change.append(end);
}
