import type { Outcome, TimelineEntry, Usage } from '#protocol';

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
  usage?: Usage;
  /** Why the latest turn failed or is in doubt, until another is delivered. */
  trouble?: string;
}

export const EMPTY_META: Meta = { outcome: 'running' };

/** Meta is rewritten with every event, so it keeps only the opening of a long text. */
function opening(text: string): string {
  return text.slice(0, 500).toWellFormed();
}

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
      return { ...meta, intent: meta.intent ?? opening(event.text) };
    case 'branch':
      return { ...meta, branch: event.branch };
    case 'driver':
      return event.event.type === 'start' ? { ...meta, settledAt: undefined } : meta;
    case 'usage': {
      const { kind: _, ...usage } = event;
      return { ...meta, usage };
    }
    case 'turn':
      if (event.state === 'delivered') return { ...meta, trouble: undefined };
      if (event.state !== 'failed' && event.state !== 'unconfirmed') return meta;
      return { ...meta, trouble: opening(`a turn ended as ${event.state}: ${event.reason}`) };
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
