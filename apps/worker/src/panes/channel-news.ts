import type { Usage } from '#protocol';
import type { AgentEvent } from '#tools';
import type { PaneJournal } from './pane-journal.js';

const NO_USAGE: Usage = {
  inputTokens: 0,
  outputTokens: 0,
  cacheReadTokens: 0,
  cacheCreationTokens: 0,
  turns: 0,
};

/** Keeps what a channel says about the session as a whole: its conversation, and what it has used. */
export function noteSessionNews(journal: PaneJournal, sessionId: string, event: AgentEvent): void {
  const before = journal.launches.get(sessionId)?.usage ?? NO_USAGE;
  if (event.type === 'submitted') {
    journal.amendLaunch(sessionId, { wasPrompted: true, usage: { ...before, turns: before.turns + 1 } });
  } else if (event.type === 'conversation') {
    const isNew = journal.launches.get(sessionId)?.conversation?.id !== event.id;
    journal.amendLaunch(sessionId, { conversation: { id: event.id, transcript: event.transcript } });
    if (isNew) journal.reportEvent(sessionId, { kind: 'session-update', sessionId: event.id });
  } else if (event.type === 'usage') {
    const usage: Usage = {
      inputTokens: before.inputTokens + event.inputTokens,
      outputTokens: before.outputTokens + event.outputTokens,
      cacheReadTokens: before.cacheReadTokens + event.cacheReadTokens,
      cacheCreationTokens: before.cacheCreationTokens + event.cacheCreationTokens,
      costUsd: event.costUsd === undefined ? before.costUsd : (before.costUsd ?? 0) + event.costUsd,
      turns: before.turns,
    };
    journal.amendLaunch(sessionId, { usage });
    journal.reportEvent(sessionId, { kind: 'usage', ...usage });
  }
}
