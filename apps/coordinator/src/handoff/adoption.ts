import { CALLS, type CallOutcome } from '#protocol';
import type { SessionChange } from '../sessions/session-change.js';
import type { EndEvent } from '../sessions/session-row.js';
import { wordingOf } from './handoff-rules.js';
import { lookAgain, looking, newPoll, pollState } from './poll.js';

const ADOPTION_HOURS = 48;

/** After a cloud run, looks on the remote for the branch that an outside agent grows from its anchor. */
export function beginAdoption(change: SessionChange, { ok }: EndEvent): void {
  const { run, meta } = change.session;
  if (!meta.cloudAnchor) return;
  run.adoption = {
    ...newPoll(change, ADOPTION_HOURS * 3_600_000),
    opensPr: ok && !meta.fake,
  };
}

export function advanceAdoption(change: SessionChange): void {
  const { session } = change;
  const { adoption } = session.run;
  const state = adoption && pollState(change, adoption);
  if (!adoption || state === 'waiting') return;
  const wording = adoption.opensPr && session.meta.handoff?.pr ? wordingOf(session) : undefined;
  if (state === 'due')
    return looking(adoption, change.call('workspace.adopt', { sessionId: session.id, wording }));
  session.run.adoption = undefined;
  change.log(`The adoption pass has given up after ${ADOPTION_HOURS} hours.`);
}

export function adoptionAnswered(change: SessionChange, callId: string, outcome: CallOutcome): void {
  const { run } = change.session;
  if (run.adoption?.callId !== callId) return;
  const waitsFor = outcome.ok
    ? CALLS['workspace.adopt'].result.parse(outcome.result).waitsFor
    : outcome.error.detail;
  if (waitsFor) lookAgain(change, run.adoption, `The adoption pass waits. ${waitsFor}`);
  else run.adoption = undefined;
}
