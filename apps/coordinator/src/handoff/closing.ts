import { asPrompt, CALLS, newId, type CallOutcome, type FollowUpSkip } from '#protocol';
import { skipFollowUp, skipUnseen } from '#timeline';
import type { Closing } from '../sessions/run.js';
import type { SessionChange } from '../sessions/session-change.js';
import type { EndEvent, SessionRow } from '../sessions/session-row.js';
import { announceStatus, NO_PANE } from '../sessions/session-rules.js';
import { moveTurn, MUSTER_AUTHOR, queueTurn } from '../turns/turn-rules.js';
import { beginAdoption } from './adoption.js';
import { callHandoff, recordHandoff } from './handoff-rules.js';
import { drivePlans, findingsOf, type Findings } from './plan-gate.js';

const PLANS = 'browser plans';

const STEP_WORDS: Record<Closing['step'], string> = {
  check: "running the project's check",
  stop: 'stopping',
  'follow-up': 'waiting for its follow-up session',
  handoff: 'handing off',
  preview: 'starting the preview',
};

function enter(change: SessionChange, step: Closing['step'], callId?: string): void {
  const { session } = change;
  session.run.closing = { ...session.run.closing, step, callId };
  if (session.pane || step === 'stop' || session.status === 'ended') return;
  // The agent is gone, and the work is Muster's own.
  Object.assign(session, { status: 'working', detail: STEP_WORDS[step] } satisfies Partial<SessionRow>);
  announceStatus(change);
}

function stopAgent(change: SessionChange): void {
  enter(change, 'stop', change.call('pane.stop', { sessionId: change.session.id }));
}

function isCheckDue({ run, meta, ending }: SessionRow): boolean {
  const { check, plans = [] } = run.worktree?.settings ?? {};
  return (!!check || plans.length > 0) && !run.closing?.check && !skipUnseen(meta, ending!);
}

function runCheck(change: SessionChange): void {
  enter(change, 'check', change.call('workspace.check', { sessionId: change.session.id }));
}

/** Check, stop, follow-up, handoff, preview. A stop overrules a finish for as long as nothing has been pushed. */
export function beginEnding(change: SessionChange, end: EndEvent): void {
  const { session } = change;
  const { closing, worktree } = session.run;
  if (session.status === 'ended') return;
  if (session.ending) {
    if (
      !worktree ||
      !end.stopped ||
      !session.ending.ok ||
      closing?.step === 'handoff' ||
      closing?.isHandedOff
    )
      return;
    session.ending = end;
    if (closing?.step === 'check') stopAgent(change);
    return;
  }
  if (!session.machineId) return endSession(change, end);

  session.ending = end;
  // An agent that is at rest stays for the check, so that a failure can go back to it.
  const isAtRest = ['idle', 'working'].includes(session.status) && session.openTurns === 0;
  if (isAtRest && isCheckDue(session)) runCheck(change);
  else stopAgent(change);
}

/** The next step that is due, once the agent is gone. */
function carryOn(change: SessionChange): void {
  const { session } = change;
  const { run, meta, id: sessionId } = session;
  const closing = run.closing!;
  const ending = session.ending!;
  if (isCheckDue(session)) return runCheck(change);

  if ((run.asked?.followUp ?? run.worktree?.settings.followUp) && run.worktree && !closing.followUp) {
    closing.followUp = newId('session');
    const reason = skipFollowUp(meta, ending);
    if (!reason) return enter(change, 'follow-up');
    change.append({ kind: 'on-before-mergeable', outcome: 'skipped', reason });
  }

  if (!closing.isHandedOff) {
    const reason = skipUnseen(meta, { ok: ending.ok, checkFailed: closing.check === 'failed' });
    if (!reason && run.worktree) return enter(change, 'handoff', callHandoff(change));
    change.append({ kind: 'handoff', outcome: 'skipped', reason: reason ?? 'branch-gone' });
    closing.isHandedOff = true;
  }

  if (ending.ok && run.worktree?.settings.serve && closing.step !== 'preview')
    return enter(change, 'preview', change.call('workspace.preview', { sessionId }));
  endSession(change, ending);
}

/** Takes the answer to a step's call, and passes over any other. */
export function stepAnswered(change: SessionChange, callId: string, outcome: CallOutcome): void {
  const { run, ending } = change.session;
  const { closing } = run;
  if (closing?.callId !== callId) return;
  if (closing.step === 'check') return checkAnswered(change, outcome);
  if (closing.step === 'stop') return stopAnswered(change, outcome);
  if (closing.step === 'handoff') recordHandoff(change, outcome);
  else if (!outcome.ok) change.log(`There is no preview. ${outcome.error.detail}`);

  closing.isHandedOff = true;
  if (ending) carryOn(change);
  else run.closing = undefined;
}

export function followUpEnded(change: SessionChange, outcome: 'queued' | 'incomplete' | FollowUpSkip): void {
  if (change.session.run.closing?.step !== 'follow-up') return;
  const isSkip = outcome !== 'queued' && outcome !== 'incomplete';
  change.append({
    kind: 'on-before-mergeable',
    ...(isSkip ? { outcome: 'skipped', reason: outcome } : { outcome }),
  });
  carryOn(change);
}

function checkAnswered(change: SessionChange, outcome: CallOutcome): void {
  const { run } = change.session;
  const { check: command } = run.worktree!.settings;
  const { ok, output, plans } = outcome.ok
    ? CALLS['workspace.check'].result.parse(outcome.result)
    : { ok: false, output: outcome.error.detail, plans: [] };
  if (command ?? !ok) change.append({ kind: 'check', command: command ?? PLANS, ok, output });
  if (ok && plans.length > 0)
    Object.assign(run.closing!, { callId: undefined, drives: drivePlans(change, plans) });
  else checked(change, command ? `check, \`${command}\`,` : PLANS, { ok, output, isMendable: outcome.ok });
}

export async function advancePlans(change: SessionChange): Promise<void> {
  const { closing } = change.session.run;
  const findings = closing?.step === 'check' && closing.drives && (await findingsOf(change, closing.drives));
  if (!findings) return;
  closing.drives = undefined;
  change.append({ kind: 'check', command: PLANS, ok: findings.ok, output: findings.output });
  checked(change, PLANS, findings);
}

function checked(change: SessionChange, what: string, { ok, output, isMendable }: Findings): void {
  const { session } = change;
  const { run } = session;
  const hasAgent = !!session.pane && session.status !== 'exited' && session.status !== 'lost';
  if (!ok && isMendable && hasAgent && (run.failedChecks ?? 0) < run.worktree!.settings.checkRetries) {
    run.failedChecks = (run.failedChecks ?? 0) + 1;
    run.closing = undefined;
    Object.assign(session, { ending: null, autoFinish: true } satisfies Partial<SessionRow>);
    const text = `The project's ${what} failed. Fix the cause, then signal ready-for-merge again if the work is complete. The output ends:\n\n${output}`;
    queueTurn(change, { text: asPrompt(text.trimEnd()), author: MUSTER_AUTHOR });
    return;
  }

  run.closing!.check = ok ? 'passed' : 'failed';
  if (!ok) session.ending = { kind: 'end', ok: false, detail: "the project's check failed" };
  if (session.pane) stopAgent(change);
  else carryOn(change);
}

function stopAnswered(change: SessionChange, outcome: CallOutcome): void {
  const { session } = change;
  if (!outcome.ok) {
    Object.assign(session, { ending: null, autoFinish: false } satisfies Partial<SessionRow>);
    // A cap would otherwise ask again at once.
    Object.assign(session.run, { closing: undefined, allowance: undefined });
    return change.log(`The agent could not be stopped. ${outcome.error.detail}`);
  }
  const verdict = CALLS['pane.stop'].result.parse(outcome.result);
  if (!verdict.ok) change.log(`The agent had to be killed (${verdict.reason}).`);
  Object.assign(session, NO_PANE);
  carryOn(change);
}

/** Only for when no agent is running, or its machine is gone for good. */
export function endSession(change: SessionChange, end: EndEvent): void {
  const { session } = change;
  const { run, meta } = session;
  if (session.status === 'ended') return;
  for (const turn of change.turnsIn('delivered')) {
    moveTurn(change, turn, { state: 'interrupted', reason: 'the session ended' });
  }
  if (!run.closing?.isHandedOff)
    change.append({ kind: 'handoff', outcome: 'skipped', reason: skipUnseen(meta, end) ?? 'branch-gone' });
  beginAdoption(change, end);

  Object.assign(run, { closing: undefined, queueRun: undefined, ruling: undefined });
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
