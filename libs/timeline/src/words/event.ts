import type { TimelineEvent } from '#protocol';
import { describeArmed, describeHandoff } from './handoff.js';
import { describeUsage } from './usage.js';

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

export function describeEvent(event: TimelineEvent): string {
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
      return 'it has closed';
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
    case 'drive':
      return event.verdict ? `${event.verdict}: ${event.summary}` : `${event.driveId} begins: ${event.goal}`;
    case 'browser-stream':
      return `${event.driveId} is sending pictures`;
    case 'browser':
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
