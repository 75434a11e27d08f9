import type { PaneState } from '#protocol';
import { addSpent, NO_USAGE } from '#timeline';
import { isProgress, sessionLinkOf, type AgentEvent, type Profile } from '#tools';
import type { PaneJournal } from './pane-journal.js';

/** Keeps what a channel says about the session as a whole: its conversation, its progress and its usage. */
export function noteSessionNews(
  journal: PaneJournal,
  sessionId: string,
  profile: Profile,
  event: AgentEvent,
): void {
  const before = journal.launches.get(sessionId)?.usage ?? NO_USAGE;
  if (isProgress(event)) {
    journal.reportEvent(sessionId, { kind: 'driver', event });
  } else if (event.type === 'submitted') {
    journal.amendLaunch(sessionId, { wasPrompted: true, usage: { ...before, turns: before.turns + 1 } });
  } else if (event.type === 'conversation') {
    const isNew = journal.launches.get(sessionId)?.conversation?.id !== event.id;
    journal.amendLaunch(sessionId, { conversation: { id: event.id, transcript: event.transcript } });
    const sessionLink = sessionLinkOf(profile, event.id);
    if (isNew) journal.reportEvent(sessionId, { kind: 'session-update', sessionId: event.id, sessionLink });
  } else if (event.type === 'usage') {
    const usage = addSpent(before, event);
    journal.amendLaunch(sessionId, { usage });
    journal.reportEvent(sessionId, { kind: 'usage', ...usage });
  }
}

/** A limit that the screen shows goes on the timeline as one that a channel reports does. */
export function noteLimit(journal: PaneJournal, sessionId: string, state: PaneState): void {
  const resetsAt = state.resetsAt ? Date.parse(state.resetsAt) : undefined;
  journal.reportEvent(sessionId, {
    kind: 'driver',
    event: { type: 'rate-limit', limit: { status: 'rejected', resetsAt } },
  });
}
