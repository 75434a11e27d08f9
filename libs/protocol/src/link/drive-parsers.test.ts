import { expect, test } from '@jest/globals';
import fc from 'fast-check';
import { parsePlan } from '../plan.js';
import { Refusal } from '../problem.js';
import { DriveSpec, parseDriveSpec } from './drive-spec.js';
import { DriveCall, parseToolSessionReply, sessionAskRetryable } from './tool-session.js';

const SEEDED = { seed: 1, numRuns: 500 };
const field = fc.oneof(
  fc.constantFrom(...Object.keys(DriveSpec.shape), 'constructor', '__proto__'),
  fc.string(),
);
const value = fc.oneof(
  fc.jsonValue(),
  fc.constantFrom('tab', 'platform', 'hidden', 'http://localhost:1/', 500, 501),
);

test('each field of any spec is applied or reported, whatever the others are', () => {
  fc.assert(
    fc.property(fc.uniqueArray(fc.tuple(field, value), { selector: ([name]) => name }), (entries) => {
      const { spec, ignored } = parseDriveSpec(Object.fromEntries(entries));
      const alone = entries.map((entry) => parseDriveSpec(Object.fromEntries([entry])).spec);
      expect(DriveSpec.strict().parse(spec)).toEqual(Object.assign({}, ...alone));
      expect(new Set([...Object.keys(spec), ...ignored.map((each) => each.field)])).toEqual(
        new Set(entries.map(([name]) => name)),
      );
    }),
    SEEDED,
  );
});

test.each([null, 7, 'text', [{ record: true }]])('%j is an empty spec', (raw) => {
  expect(parseDriveSpec(raw)).toEqual({ spec: {}, ignored: [] });
});

test('any reply gives at most a batch of readable calls, and none once it is done', () => {
  const call = fc.oneof(
    fc.jsonValue(),
    fc.record({ seq: fc.integer({ min: -1, max: 9 }), tool: fc.string() }),
  );
  const reply = fc.record(
    { calls: fc.array(call, { maxLength: 40, size: 'max' }), done: value, closure: value },
    { requiredKeys: ['calls'] },
  );
  fc.assert(
    fc.property(fc.oneof(fc.jsonValue(), reply), (raw) => {
      const { calls, done } = parseToolSessionReply(raw);
      expect(
        DriveCall.array()
          .max(done ? 0 : 25)
          .safeParse(calls).success,
      ).toBe(true);
    }),
    SEEDED,
  );
});

test('any text is a plan, or is refused with a reason', () => {
  const step = fc.record({
    tool: fc.constantFrom('browser.act', 'browser.refresh', 'future', '__proto__'),
    args: fc.jsonValue(),
  });
  const json = fc
    .oneof(fc.jsonValue(), fc.record({ name: fc.string(), steps: fc.array(step) }))
    .map((each) => JSON.stringify(each));
  fc.assert(
    fc.property(fc.oneof(fc.string(), json), (text) => {
      let outcome;
      try {
        outcome = parsePlan(text).steps.length > 0;
      } catch (error) {
        outcome = error instanceof Refusal;
      }
      expect(outcome).toBe(true);
    }),
    SEEDED,
  );
});

test('an ask is sent again only for a fault that may pass', () => {
  expect([500, 503, 429, 408, 400, 401, 404, 409].map(sessionAskRetryable)).toEqual([
    true,
    true,
    true,
    true,
    false,
    false,
    false,
    false,
  ]);
});
