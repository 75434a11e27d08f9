import type {
  Armed,
  Choice,
  Handoff,
  Outcome,
  PrDraft,
  Preview,
  PullRequest,
  TimelineEntry,
  TimelineEvent,
  Usage,
} from '#protocol';
import { clip } from './markdown.js';

/** What a viewer who arrives late needs to know. Only events change it, so the log can rebuild it. */
export interface Meta {
  outcome: Outcome;
  updatedAt?: string;
  driver?: string;
  workspace?: string;
  worktreeRemoved?: boolean;
  fake?: boolean;
  model?: string;
  /** The tool's own id for the conversation. */
  agentSessionId?: string;
  sessionLink?: string;
  intent?: string;
  sessionName?: string;
  branch?: string;
  settledAt?: string;
  turnsBegun?: number;
  usage?: Usage;
  pendingChoice?: Choice;
  errorCount?: number;
  /** The latest failure, doubt or error, until another turn is delivered. */
  trouble?: string;
  readyForMerge?: boolean;
  prDraft?: PrDraft;
  handoff?: Armed;
  handoffResult?: Handoff;
  pr?: PullRequest;
  ticket?: string;
  cloudAnchor?: string;
  preview?: Preview;
  browserUrl?: string;
  /** The drive that is sending pictures. */
  browserStream?: string;
}

export const EMPTY_META: Meta = { outcome: 'running' };

/** Meta is rewritten with every event, so it keeps only the opening of a long text. */
const OPENING = 500;

type WithoutKind<Event> = Event extends unknown ? Omit<Event, 'kind'> : never;

function fieldsOf<Event extends TimelineEvent>(event: Event): WithoutKind<Event> {
  const { kind: _, ...fields } = event;
  return fields as WithoutKind<Event>;
}

function changeBy(event: TimelineEvent, meta: Meta, at: string): Partial<Meta> {
  switch (event.kind) {
    case 'session':
      return { outcome: 'running', model: undefined, sessionLink: undefined, ...fieldsOf(event) };
    case 'session-update':
      return { agentSessionId: event.sessionId, sessionLink: event.sessionLink };
    case 'intent':
      return { intent: meta.intent ?? clip(event.text, OPENING) };
    case 'driver':
      return event.event.type === 'start'
        ? { settledAt: undefined, readyForMerge: undefined, turnsBegun: (meta.turnsBegun ?? 0) + 1 }
        : {};
    case 'turn':
      if (event.state === 'delivered') return { trouble: undefined };
      if (event.state !== 'failed' && event.state !== 'unconfirmed') return {};
      // The agent may be at work on a prompt whose delivery is in doubt.
      return {
        readyForMerge: undefined,
        trouble: clip(`a turn ended as ${event.state}: ${event.reason}`, OPENING),
      };
    case 'error':
      return { errorCount: (meta.errorCount ?? 0) + 1, trouble: clip(event.headline, OPENING) };
    case 'session-name':
      return { sessionName: event.name };
    case 'ready-for-merge':
      return { readyForMerge: true };
    case 'open-pr':
      return { prDraft: fieldsOf(event) };
    case 'handoff-armed':
      return { handoff: fieldsOf(event) };
    case 'handoff':
      return { handoffResult: fieldsOf(event) };
    case 'pull-request':
      return { pr: fieldsOf(event) };
    case 'ticket':
      return { ticket: event.path };
    case 'branch':
      return { branch: event.branch };
    case 'cloud-anchor':
      return { cloudAnchor: event.sha };
    case 'preview':
      return { preview: fieldsOf(event) };
    case 'browser':
      return { browserUrl: event.url };
    case 'browser-stream':
      return { browserStream: event.driveId };
    case 'drive':
      return event.verdict && event.driveId === meta.browserStream ? { browserStream: undefined } : {};
    case 'preview-stopped':
      return { preview: undefined };
    case 'worktree-removed':
      return { worktreeRemoved: true };
    case 'usage':
      return { usage: fieldsOf(event) };
    case 'choice':
      return { pendingChoice: fieldsOf(event) };
    case 'choice-resolved':
    case 'choice-withdrawn':
      return meta.pendingChoice?.id === event.id ? { pendingChoice: undefined } : {};
    case 'settled':
      return { settledAt: at };
    case 'end':
      return {
        settledAt: undefined,
        pendingChoice: undefined,
        browserStream: undefined,
        outcome: event.stopped ? 'stopped' : event.ok ? 'done' : 'failed',
      };
    default:
      return {};
  }
}

/** What every event does to meta. A remark does no more, so remarks can be stored without reading it. */
export function changeByAny(at: string): Partial<Meta> {
  return { updatedAt: at };
}

export function fold(meta: Meta, { at, event }: Pick<TimelineEntry, 'at' | 'event'>): Meta {
  return { ...meta, ...changeBy(event, meta, at), ...changeByAny(at) };
}
