import type { Outcome, TimelineEntry } from '#protocol';

/** What a viewer who arrives late needs to know. Only events change it, so the log can rebuild it. */
export interface Meta {
  outcome: Outcome;
  updatedAt?: string;
  driver?: string;
  workspace?: string;
  fake?: boolean;
  /** The tool's own id for the conversation. */
  agentSessionId?: string;
  intent?: string;
  branch?: string;
  settledAt?: string;
}

export const EMPTY_META: Meta = { outcome: 'running' };

/** Meta is rewritten with every event, so it keeps only the opening of a long request. */
const INTENT_LENGTH = 500;

export function fold(before: Meta, { at, event }: Pick<TimelineEntry, 'at' | 'event'>): Meta {
  const meta = { ...before, updatedAt: at };
  switch (event.kind) {
    case 'session':
      return {
        ...meta,
        outcome: 'running',
        driver: event.driver,
        workspace: event.workspace,
        fake: event.fake,
      };
    case 'session-update':
      return { ...meta, agentSessionId: event.sessionId };
    case 'intent':
      return { ...meta, intent: meta.intent ?? event.text.slice(0, INTENT_LENGTH).toWellFormed() };
    case 'branch':
      return { ...meta, branch: event.branch };
    case 'driver':
      return event.event.type === 'start' ? { ...meta, settledAt: undefined } : meta;
    case 'settled':
      return { ...meta, settledAt: at };
    case 'end':
      return {
        ...meta,
        settledAt: undefined,
        outcome: event.stopped ? 'stopped' : event.ok ? 'done' : 'failed',
      };
    default:
      return meta;
  }
}
