import {
  BLANK_PANE,
  hasNoAgent,
  newId,
  Refusal,
  SETTINGS_FILE,
  type CallResult,
  type Choice,
  type PaneState,
  type SessionStatus,
  type WorktreeFacts,
} from '#protocol';
import { armedFor, NO_USAGE } from '#timeline';
import { callOffMerge } from '../handoff/watch.js';
import { MUSTER_AUTHOR, queueTurn } from '../turns/turn-rules.js';
import type { SessionChange } from './session-change.js';
import { openChoice, type SessionRow } from './session-row.js';

const MOST_RELAUNCHES = 3;
const RELAUNCH_WINDOW_MS = 10 * 60_000;

/** The fields of a session that no pane is reporting on. */
export const NO_PANE = { ...BLANK_PANE, pane: null, agentKeyHash: null } as const;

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

/** An idle agent that has asked a question is waiting. */
function withQuestion(status: SessionStatus, { choice, run }: SessionRow): SessionStatus {
  if (choice || (status !== 'idle' && status !== 'waiting')) return status;
  return run.question ? 'waiting' : 'idle';
}

/** For when a question has come or gone. */
export function restateStatus(change: SessionChange): void {
  const { session } = change;
  const status = withQuestion(session.status, session);
  if (status === session.status) return;
  session.status = status;
  announceStatus(change);
  if (status === 'idle') change.append({ kind: 'settled' });
}

export function paneStarted(change: SessionChange, started: CallResult<'pane.start'>): void {
  const { session } = change;
  session.pane = started.pane;
  session.agentKeyHash = started.agentKeyHash ?? null;
  const { workspace, fake, model, sessionLink, systemPrompt, branch, worktree } = started;
  change.append({ kind: 'session', driver: session.tool, workspace, fake, model, sessionLink });
  if (systemPrompt) change.append({ kind: 'system-prompt', text: systemPrompt });
  if (session.meta.browserUrl) change.append({ kind: 'browser', url: session.meta.browserUrl });
  if (branch) change.append({ kind: 'branch', branch });
  session.run.allowance ??= {
    since: change.now.getTime(),
    usage: session.meta.usage ?? NO_USAGE,
    turns: session.meta.turnsBegun ?? 0,
  };
  if (worktree && !session.run.worktree) worktreeMade(change, worktree);
}

function worktreeMade(change: SessionChange, worktree: WorktreeFacts): void {
  const { session } = change;
  const { handoff, allow, deny } = worktree.settings;
  session.run.worktree = worktree;
  session.repo ??= worktree.repo;
  if (worktree.anchor) change.append({ kind: 'cloud-anchor', sha: worktree.anchor });
  if (!session.run.asked?.handoff && handoff !== 'none')
    change.append({ kind: 'handoff-armed', ...armedFor(handoff) });
  if (allow.length + deny.length > 0)
    change.audit(MUSTER_AUTHOR, 'rules', { allow, deny, from: SETTINGS_FILE });
}

function announceChoice(change: SessionChange, before: Choice | null): void {
  const { session } = change;
  if (session.choice?.id === before?.id) return;
  // A dialog can close without an answer from here, as when a person at the machine answers it.
  if (before && session.meta.pendingChoice?.id === before.id)
    change.append({ kind: 'choice-withdrawn', id: before.id });
  const choice = openChoice(session);
  if (choice) change.append({ kind: 'choice', ...choice });
}

export async function paneChanged(change: SessionChange, state: PaneState): Promise<void> {
  const { session } = change;
  if (session.status === 'ended') return;

  const before = { ...session };
  Object.assign(session, state);
  session.status = withQuestion(state.status, session);
  const fields = ['status', 'mode', 'detail', 'draft', 'background'] as const;
  if (fields.some((field) => before[field] !== session[field])) announceStatus(change);
  announceChoice(change, before.choice);
  if (session.status === 'idle' && before.status !== 'idle') change.append({ kind: 'settled' });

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
  // New work needs a new word before it is merged, and the next handoff takes up the watch again.
  callOffMerge(change, 'the session goes on');
  session.run.failedChecks = undefined;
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
    return change.log('Not relaunched: its owner may no longer use this machine.');
  const recent = session.relaunches.filter((at) => now.getTime() - at < RELAUNCH_WINDOW_MS);
  if (recent.length >= MOST_RELAUNCHES)
    return change.log(`Not relaunched: it has died ${MOST_RELAUNCHES + 1} times in 10 minutes.`);
  session.relaunches = [...recent, now.getTime()];
  change.log(`Relaunching the agent, which is gone (${session.detail}).`);
  beginResume(change, true);
}

/** The session stays, so that a person can read why and try again. */
export function resumeFailed(change: SessionChange, detail: string): void {
  Object.assign(change.session, { status: 'exited', detail } satisfies Partial<SessionRow>);
  announceStatus(change);
}
