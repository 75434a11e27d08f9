import type { TimelineEntry, TimelineEvent } from '#protocol';
import { describeEvent } from '#timeline/words';
import { excerpt } from './layout.js';

const EXCERPT = 160;

/** These say why something did not happen, so they are not cut as short. */
const REASONS = new Set<TimelineEvent['kind']>(['log', 'error', 'handoff', 'end']);
const REASON_EXCERPT = 1500;

const OUTPUT_LINES = 20;

export function describeEntry({ seq, at, event }: TimelineEntry): string {
  const time = new Date(at).toTimeString().slice(0, 8);
  const text = excerpt(describeEvent(event), REASONS.has(event.kind) ? REASON_EXCERPT : EXCERPT);
  const line = `${String(seq).padStart(4)}  ${time}  ${event.kind.padEnd(15)} ${text}`.trimEnd();
  const output = event.kind === 'check' && !event.ok ? event.output.split('\n').slice(-OUTPUT_LINES) : [];
  return [line, ...output.map((row) => `${' '.repeat(16)}| ${row}`)].join('\n');
}
