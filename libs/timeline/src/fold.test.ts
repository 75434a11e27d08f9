import { expect, test } from '@jest/globals';
import fc from 'fast-check';
import { EMPTY_META, fold } from './fold.js';

const text = fc.string({ unit: 'grapheme' });
const event = fc.oneof(
  fc.record({ kind: fc.constant('session'), driver: text, workspace: text, fake: fc.boolean() }),
  fc.record({ kind: fc.constant('intent'), text }),
  fc.record({ kind: fc.constant('branch'), branch: text }),
  fc.record({ kind: fc.constant('end'), ok: fc.boolean(), stopped: fc.boolean() }),
  fc.constantFrom(
    { kind: 'settled' },
    { kind: 'driver', event: { type: 'start' } },
    { kind: 'from-the-future' },
  ),
);
const timeline = fc.array(event).map((events) => events.map((each, at) => ({ at: `${at}`, event: each })));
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

test.each([
  [{ ok: true }, 'done'],
  [{ ok: false }, 'failed'],
  [{ ok: false, stopped: true }, 'stopped'],
])('an end with %j is %s, and the session is no longer settled', (end, outcome) => {
  const settled = fold(EMPTY_META, { at: '1', event: { kind: 'settled' } });
  expect(fold(settled, { at: '2', event: { kind: 'end', ...end } })).toEqual({ outcome, updatedAt: '2' });
});
