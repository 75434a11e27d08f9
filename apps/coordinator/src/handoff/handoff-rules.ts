import { CALLS, newId, type CallOutcome, type Handoff, type PrWording } from '#protocol';
import type { SessionChange } from '../sessions/session-change.js';
import { headlineOf, type SessionRow } from '../sessions/session-row.js';
import { beginWatch, endWatch } from './watch.js';

export function wordingOf(session: SessionRow): PrWording {
  const { meta, name, ownerName, tool } = session;
  // On a shared machine, nothing else in a pull request says whose it is.
  const origin = `Started by \`${ownerName}\` with ${tool}, in the Muster session \`${name}\`.`;
  return {
    title: meta.prDraft?.title,
    description: [meta.prDraft?.description ?? meta.intent, origin].filter(Boolean).join('\n\n'),
    sessionName: meta.sessionName,
    fallbackTitle: headlineOf(meta) ?? name,
    ticket: meta.ticket,
  };
}

/** Has the worker do what is armed, or with `personMerges`, all of it. Returns the call's id. */
export function callHandoff(change: SessionChange, personMerges: boolean = false): string {
  const { session } = change;
  const { handoff: armed, readyForMerge } = session.meta;
  const agentsWord = readyForMerge ? 'agent' : 'unready';
  // The watch would merge whatever is pushed now. This handoff's own outcome says whether it may.
  endWatch(change);
  return change.call('workspace.handoff', {
    sessionId: session.id,
    attempt: newId('call'),
    pr: personMerges || !!armed?.pr,
    merge: personMerges ? 'person' : armed?.pr && armed.merge ? agentsWord : undefined,
    wording: wordingOf(session),
  });
}

export function recordHandoff(change: SessionChange, outcome: CallOutcome): void {
  const handoff: Handoff = outcome.ok
    ? CALLS['workspace.handoff'].result.parse(outcome.result)
    : { outcome: 'failed', step: 'push', error: outcome.error.detail };
  change.append({ kind: 'handoff', ...handoff });
  const merge = handoff.outcome === 'failed' ? undefined : handoff.merge?.outcome;
  if (merge === 'watched' || merge === 'auto-armed') beginWatch(change, merge === 'watched');
}
