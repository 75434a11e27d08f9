import type { TimelineEntry, TimelineEvent } from '#protocol';
import { describeArmed, describeHandoff } from './describe-handoff.js';
import { describeUsage } from './describe-usage.js';
import { excerpt } from './layout.js';

const EXCERPT = 160;

/** These say why something did not happen, so they are not cut as short. */
const REASONS = new Set<TimelineEvent['kind']>(['log', 'error', 'handoff', 'end']);
const REASON_EXCERPT = 1500;

const OUTPUT_LINES = 20;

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
      return `${event.driver}${event.model ? ` (${event.model})` : ''} in ${event.workspace}`;
    case 'session-update':
      return `the agent's own id is ${event.sessionId} ${event.sessionLink ?? ''}`;
    case 'system-prompt':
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
    case 'choice-withdrawn':
      return 'it needs no answer now';
    case 'keys':
      return `${event.author} presses ${event.keys.join(' ')}`;
    case 'answer':
      return `${event.rule ? `the rule "${event.rule}"` : event.author} picks ${event.label}`;
    case 'mode':
      return `${event.author} sets it to ${event.mode}`;
    case 'interrupt':
      return `by ${event.author}`;
    case 'unlimit':
      return `${event.author} says that the usage limit is over`;
    case 'usage':
      return describeUsage(event);
    case 'error':
      return `${event.headline}${event.detail ? `: ${event.detail}` : ''}`;
    case 'view':
      return `${event.title}: ${event.markdown}`;
    case 'session-name':
      return event.name;
    case 'ready-for-merge':
      return 'the agent says that the work is complete';
    case 'open-pr':
      return event.title ?? event.description ?? '';
    case 'ticket':
      return event.path;
    case 'cloud-anchor':
      return event.sha;
    case 'handoff-armed':
      return describeArmed(event);
    case 'check':
      return `\`${event.command}\` ${event.ok ? 'passed' : 'failed'}`;
    case 'on-before-mergeable':
      return `the follow-up step: ${event.outcome}${event.reason ? ` (${event.reason})` : ''}`;
    case 'handoff':
      return describeHandoff(event);
    case 'pull-request':
      return event.url;
    case 'preview':
      return `${event.url}, from \`${event.command}\``;
    case 'preview-stopped':
    case 'worktree-removed':
      return event.detail;
    case 'settled':
      return 'the agent waits for a prompt';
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
  const text = excerpt(words(event), REASONS.has(event.kind) ? REASON_EXCERPT : EXCERPT);
  const line = `${String(seq).padStart(4)}  ${time}  ${event.kind.padEnd(15)} ${text}`.trimEnd();
  const output = event.kind === 'check' && !event.ok ? event.output.split('\n').slice(-OUTPUT_LINES) : [];
  return [line, ...output.map((row) => `${' '.repeat(16)}| ${row}`)].join('\n');
}
