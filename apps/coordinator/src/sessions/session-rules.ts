import { hasNoAgent, Refusal, type CallResult, type PaneState } from '#protocol';
import { moveTurn } from '../turns/turn-rules.js';
import type { SessionChange } from './session-change.js';
import type { EndEvent, SessionRow } from './session-row.js';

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
    'Start a new session with `muster start`.',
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
  change.append({ kind: 'session', driver: session.tool, workspace: started.workspace, fake: started.fake });
  if (started.branch) change.append({ kind: 'branch', branch: started.branch });
}

export function paneChanged(change: SessionChange, state: PaneState): void {
  const { session } = change;
  if (session.status === 'ended') return;

  const before = { ...session };
  Object.assign(session, state);
  const fields = ['status', 'mode', 'detail', 'draft', 'background'] as const;
  if (fields.some((field) => before[field] !== session[field])) announceStatus(change);
  if (state.choice && state.choice.id !== before.choice?.id)
    change.append({ kind: 'choice', ...state.choice });
  if (state.status === 'idle' && before.status !== 'idle') change.append({ kind: 'settled' });
}

/** Asks the worker to stop the agent. The first request decides how the session ends. */
export function beginEnding(change: SessionChange, end: EndEvent): void {
  const { session } = change;
  if (session.ending || session.status === 'ended') return;
  session.ending = end;
  change.call('pane.stop', { sessionId: session.id });
}

/** Only for when the worker has said that no agent is running. */
export function endSession(change: SessionChange, end: EndEvent): void {
  const { session } = change;
  if (session.status === 'ended') return;
  for (const turn of change.turnsIn('delivered')) {
    moveTurn(change, turn, { state: 'interrupted', reason: 'the session ended' });
  }
  Object.assign(session, {
    status: 'ended',
    detail: end.detail ?? null,
    liveName: null,
    ending: null,
    draft: false,
    background: null,
    choice: null,
    pane: null,
  } satisfies Partial<SessionRow>);
  announceStatus(change);
  change.append(end);
}
