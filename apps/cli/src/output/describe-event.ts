import type { TimelineEntry, TimelineEvent } from '#protocol';
import { excerpt } from './layout.js';

const EXCERPT = 160;

function driverWords(step: Extract<TimelineEvent, { kind: 'driver' }>['event']): string {
  switch (step.type) {
    case 'start':
      return `prompt: ${step.prompt}`;
    case 'result':
      return `reply: ${step.text}`;
    case 'text':
      return step.text;
    case 'action':
      return `uses ${step.label}`;
    case 'rate-limit': {
      const { status, resetsAt } = step.limit;
      return `usage limit: ${status}${resetsAt ? `, until ${new Date(resetsAt).toLocaleString()}` : ''}`;
    }
    default:
      return `${step.type}: ${step.message}`;
  }
}

function words(event: TimelineEvent): string {
  switch (event.kind) {
    case 'session':
      return `${event.driver} in ${event.workspace}`;
    case 'session-update':
      return `the agent's own id is ${event.sessionId}`;
    case 'intent':
      return event.text;
    case 'branch':
      return event.branch;
    case 'status':
      return [event.status, event.detail, event.draft && 'a draft is in the composer', event.background]
        .filter(Boolean)
        .join(', ');
    case 'turn':
      return `${event.turnId} by ${event.author} is ${event.state}${event.reason ? `: ${event.reason}` : ''}`;
    case 'driver':
      return driverWords(event.event);
    case 'choice':
      return `${event.title} [${event.options.map(({ label }) => label).join(' / ')}]`;
    case 'choice-resolved':
      return `${event.author} picked ${event.label}`;
    case 'keys':
      return `${event.author} presses ${event.keys.join(' ')}`;
    case 'answer':
      return `${event.author} picks ${event.label}`;
    case 'mode':
      return `${event.author} sets it to ${event.mode}`;
    case 'interrupt':
      return `by ${event.author}`;
    case 'unlimit':
      return `${event.author} says that the usage limit is over`;
    case 'usage':
      return `${event.inputTokens} tokens in, ${event.outputTokens} out${event.costUsd === undefined ? '' : `, $${event.costUsd.toFixed(2)}`}`;
    case 'log':
      return event.message;
    case 'end':
      return `${event.stopped ? 'stopped' : event.ok ? 'done' : 'failed'}${event.detail ? `: ${event.detail}` : ''}`;
    default:
      // Also a kind from a newer coordinator.
      return '';
  }
}

export function describeEntry({ seq, at, event }: TimelineEntry): string {
  const time = new Date(at).toTimeString().slice(0, 8);
  return `${String(seq).padStart(4)}  ${time}  ${event.kind.padEnd(15)} ${excerpt(words(event), EXCERPT)}`.trimEnd();
}
