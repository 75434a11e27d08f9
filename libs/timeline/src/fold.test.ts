import { expect, test } from '@jest/globals';
import fc from 'fast-check';
import { isRemark, WorkerEvent } from '#protocol';
import { changeByAny, EMPTY_META, fold } from './fold.js';

const text = fc.string({ unit: 'grapheme' });
const maybe = fc.option(text, { nil: undefined });
const event = fc.oneof(
  fc.record({
    kind: fc.constant('session'),
    driver: text,
    workspace: text,
    fake: fc.boolean(),
    model: maybe,
  }),
  fc.record({ kind: fc.constant('intent'), text }),
  fc.record({ kind: fc.constant('branch'), branch: text }),
  fc.record({ kind: fc.constant('end'), ok: fc.boolean(), stopped: fc.boolean() }),
  fc.record({ kind: fc.constant('session-update'), sessionId: text, sessionLink: maybe }),
  fc.record({ kind: fc.constant('session-name'), name: text }),
  fc.record({ kind: fc.constant('open-pr'), title: maybe, description: maybe }),
  fc.record({ kind: fc.constant('error'), headline: text }),
  fc.record({
    kind: fc.constant('turn'),
    state: fc.constantFrom('delivered', 'failed', 'done'),
    reason: maybe,
  }),
  fc.record({ kind: fc.constant('usage'), inputTokens: fc.nat(), costUsd: fc.constantFrom(undefined, 0.1) }),
  fc.record({
    kind: fc.constantFrom('choice', 'choice-resolved', 'choice-withdrawn'),
    id: fc.constantFrom('a', 'b'),
  }),
  fc.record({ kind: fc.constant('handoff-armed'), push: fc.boolean(), pr: fc.boolean() }),
  fc.record({ kind: fc.constant('pull-request'), number: fc.nat(), url: text }),
  fc.constantFrom(
    { kind: 'handoff', outcome: 'skipped', reason: 'no-commits' },
    { kind: 'handoff', outcome: 'done', pushed: true, merge: { outcome: 'watched' } },
    { kind: 'ticket', path: 'tickets/a.md' },
    { kind: 'cloud-anchor', sha: 'abc' },
    { kind: 'preview', url: 'http://localhost:1', command: 'serve' },
    { kind: 'preview-stopped' },
    { kind: 'worktree-removed' },
    { kind: 'ready-for-merge' },
    { kind: 'settled' },
    { kind: 'driver', event: { type: 'start' } },
    { kind: 'from-the-future' },
  ),
);
const timeline = fc
  .array(event, { size: 'medium' })
  .map((events) => events.map((each, at) => ({ at: `${at}`, event: each })));
const check = (holds) => fc.assert(fc.property(timeline, holds), { seed: 1, numRuns: 300 });

test('meta that is stored as JSON after each event equals a replay of the log', () => {
  check((entries) => {
    const stored = entries.reduce(
      (meta, entry) => JSON.parse(JSON.stringify(fold(Object.freeze(meta), entry))),
      { ...EMPTY_META },
    );
    expect(stored).toEqual(entries.reduce(fold, EMPTY_META));
  });
});

test('the first intent, the latest branch and the latest time win', () => {
  check((entries) => {
    const events = entries.map((entry) => entry.event);
    const { intent, branch, updatedAt } = entries.reduce(fold, EMPTY_META);
    expect([intent, branch, updatedAt]).toEqual([
      events.find(({ kind }) => kind === 'intent')?.text,
      events.findLast(({ kind }) => kind === 'branch')?.branch,
      entries.at(-1)?.at,
    ]);
  });
});

test('work is ready only if no turn has begun since the signal, and a leg with no model has none', () => {
  check((entries) => {
    const events = entries.map((entry) => entry.event);
    const { readyForMerge = false, model } = entries.reduce(fold, EMPTY_META);
    expect([readyForMerge, model]).toEqual([
      events.findLast(
        ({ kind, state }) => kind === 'ready-for-merge' || kind === 'driver' || state === 'failed',
      )?.kind === 'ready-for-merge',
      events.findLast(({ kind }) => kind === 'session')?.model,
    ]);
  });
});

test.each([
  [{ ok: true }, 'done'],
  [{ ok: false }, 'failed'],
  [{ ok: false, stopped: true }, 'stopped'],
])('an end with %j is %s, and the session is no longer settled', (end, outcome) => {
  const settled = fold(EMPTY_META, { at: '1', event: { kind: 'settled' } });
  expect(fold(settled, { at: '2', event: { kind: 'end', ...end } })).toEqual({ outcome, updatedAt: '2' });
});

test('no remark changes more of meta than any event does', () => {
  const remarks = WorkerEvent.options
    .flatMap(({ shape }) =>
      (shape.event?.options ?? [undefined]).map((step) => ({
        kind: shape.kind.value,
        event: step && { type: step.shape.type.value },
      })),
    )
    .filter((each) => isRemark({ type: 'event', event: each }));
  expect(remarks).not.toEqual([]);
  check((entries) => {
    const meta = entries.reduce(fold, EMPTY_META);
    for (const remark of remarks)
      expect(fold(meta, { at: 'now', event: remark })).toStrictEqual({ ...meta, ...changeByAny('now') });
  });
});
