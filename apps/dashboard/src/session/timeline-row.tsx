import { memo, type ReactNode } from 'react';
import type { TimelineEntry, TimelineEvent } from '#protocol';
import { describeEvent } from '#timeline/words';
import { exactly } from '../ui/exactly.js';
import { OutsideLink } from '../ui/outside-link.js';
import { VERDICT_TONES, type Tone } from '../ui/status.js';
import { Markdown, PlainText } from '../ui/text.js';
import { Moment } from '../ui/time.js';

const LABELS: Partial<Record<TimelineEvent['kind'], string>> = {
  session: 'Started',
  'session-name': 'Named',
  'choice-resolved': 'Answered',
  'choice-withdrawn': 'Choice closed',
  'handoff-armed': 'Armed',
  'open-pr': 'Pull request title',
  'on-before-mergeable': 'Follow-up',
  'ready-for-merge': 'Ready',
  driver: '',
  log: '',
};

function toneOf(event: TimelineEvent): Tone | '' {
  switch (event.kind) {
    case 'driver':
      return event.event.type === 'error' ? 'bad' : '';
    case 'turn':
      return event.state === 'unconfirmed' ? 'warn' : '';
    case 'handoff':
      return event.outcome === 'failed' ? 'bad' : event.outcome === 'done' ? 'good' : '';
    case 'end':
    case 'check':
      return event.ok ? 'good' : 'stopped' in event && event.stopped ? '' : 'bad';
    case 'drive':
      return event.verdict ? VERDICT_TONES[event.verdict] : '';
    case 'error':
      return 'bad';
    default:
      return '';
  }
}

function Folded({
  summary,
  isOpen,
  children,
}: {
  summary: string;
  isOpen?: boolean;
  children: ReactNode;
}): ReactNode {
  return (
    <details className="folded" open={isOpen}>
      <summary>{summary}</summary>
      {children}
    </details>
  );
}

function bodyOf(event: TimelineEvent, author: string | undefined): ReactNode {
  const step = event.kind === 'driver' ? event.event : undefined;
  if (step?.type === 'start')
    return (
      <div className="prompt">
        {author && <b>{author}</b>}
        <PlainText text={step.prompt} />
      </div>
    );
  if (step?.type === 'result' || step?.type === 'text')
    return (
      <div className="reply">
        <Markdown text={step.text} />
      </div>
    );
  if (event.kind === 'system-prompt')
    return (
      <Folded summary="System prompt">
        <pre>{event.text}</pre>
      </Folded>
    );
  if (event.kind === 'view')
    return (
      <Folded summary={event.title}>
        <Markdown text={event.markdown} />
      </Folded>
    );
  if (event.kind === 'check' && !event.ok)
    return (
      <Folded summary={`The check failed: ${event.command}`} isOpen>
        <pre>{exactly(event.output)}</pre>
      </Folded>
    );

  const label = LABELS[event.kind] ?? event.kind.replaceAll('-', ' ');
  const link = event.kind === 'pull-request' || event.kind === 'preview' ? event.url : undefined;
  const words = event.kind === 'choice' ? `${event.title} ${event.body}` : describeEvent(event);
  return (
    <p className={`line ${toneOf(event)}`}>
      {label && <b>{label}</b>} <OutsideLink href={link}>{exactly(words.slice(0, 2000))}</OutsideLink>
    </p>
  );
}

export const TimelineRow = memo(
  ({ entry: { at, event }, author }: { entry: TimelineEntry; author?: string }): ReactNode => (
    <>
      <Moment at={at} isShort />
      <div>{bodyOf(event, author)}</div>
    </>
  ),
);
