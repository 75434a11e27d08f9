import type { TimelineEntry, TimelineEvent } from '#protocol';

const ROUTINE = new Set<TimelineEvent['kind']>([
  'status',
  'settled',
  'usage',
  'session-update',
  'intent',
  'answer',
  'browser-stream',
]);

/** Whether the event says only what the conversation around it shows. */
function isRoutine(event: TimelineEvent): boolean {
  if (event.kind === 'turn') return !['cancelled', 'interrupted', 'unconfirmed'].includes(event.state);
  if (event.kind === 'handoff') return event.outcome === 'skipped' && event.reason === 'not-armed';
  if (event.kind === 'handoff-armed') return !event.push;
  if (event.kind === 'driver')
    return event.event.type === 'rate-limit' && event.event.limit.status === 'allowed';
  return ROUTINE.has(event.kind);
}

/** The entries that a timeline shows unless every event is asked for. */
export function notable(entries: TimelineEntry[]): TimelineEntry[] {
  const answered = new Set(
    entries.flatMap(({ event }) => (event.kind === 'choice-resolved' ? event.id : [])),
  );
  let page: string | undefined;
  return entries.filter(({ event }) => {
    // A dialog leaves the screen before its answer is confirmed, which would read as if the answer came too late.
    if (event.kind === 'choice-withdrawn') return !answered.has(event.id);
    if (event.kind !== 'browser') return !isRoutine(event);
    const isNew = event.url !== page;
    page = event.url;
    return isNew;
  });
}
