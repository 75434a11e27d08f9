import type { Drive, DriveStep } from '#protocol';
import { age, describeStep } from '#timeline/words';
import { excerpt, table } from './layout.js';
import type { Listing } from './print-list.js';

export function describeDrive({
  id,
  state,
  verdict,
  summary,
  goal,
  machine,
  applied,
  ignored,
  url,
  driverId,
}: Drive): string {
  const rows = [
    ['id', id],
    verdict ? ['verdict', verdict] : ['state', state],
    ['summary', summary],
    ['goal', excerpt(goal, 200)],
    ['on', applied ? `${machine}, ${applied.target}, ${applied.mode}` : machine],
    ['page', url],
    ['agent', driverId],
    ...ignored.map(({ field, reason, detail }) => ['ignored', `${field} (${reason}) ${detail ?? ''}`]),
  ];
  return table(
    null,
    rows.filter((row): row is string[] => !!row[1]),
  );
}

export function describeSteps(steps: DriveStep[]): string {
  return table(
    null,
    steps.map((step) => [
      `${step.seq + 1}`,
      step.ok === null ? 'waits' : (step.error?.code ?? 'ok'),
      excerpt(describeStep(step), 100),
      excerpt(step.error?.detail ?? '', 300),
    ]),
  );
}

export const DRIVE_LIST: Listing<Drive> = {
  header: ['ID', 'VERDICT', 'MACHINE', 'AGE', 'GOAL', 'SUMMARY'],
  row: ({ id, verdict, state, machine, createdAt, goal, summary }) => [
    id,
    verdict ?? state,
    machine,
    age(createdAt),
    excerpt(goal, 40),
    excerpt(summary ?? '', 160),
  ],
  none: 'No drives. Start one with `muster drive`.',
};
