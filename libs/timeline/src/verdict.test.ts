import { expect, test } from '@jest/globals';
import fc from 'fast-check';
import { judge, NO_STEPS, tally } from './verdict.js';

const steps = fc.array(
  fc.record({
    tool: fc.constantFrom('browser.act', 'browser.assert'),
    code: fc.constantFrom('', '', '', 'check_failed', 'not_found', 'destructive_blocked'),
  }),
  { maxLength: 4 },
);
const sumOf = (all) =>
  all.reduce(
    (sum, { tool, code }) =>
      tally(sum, { tool }, { ok: !code, error: code ? { code, detail: code } : undefined }),
    NO_STEPS,
  );
const isCheck = ({ tool }) => tool === 'browser.assert';

test('a plan gets a yes exactly when every step ran and one was a check', () => {
  fc.assert(
    fc.property(steps, (all) => {
      expect(judge(sumOf(all), { isPlan: true }).verdict === 'yes').toBe(
        all.every(({ code }) => !code) && all.some(isCheck),
      );
    }),
    { seed: 1, numRuns: 500 },
  );
});

test('no claim that the goal is met outweighs a failed check, and a drive that broke says nothing', () => {
  fc.assert(
    fc.property(steps, (all) => {
      const sum = sumOf([...all, { tool: 'browser.assert', code: 'check_failed' }]);
      const endings = [
        { isPlan: false, closure: { goalMet: true } },
        { broke: 'It crashed.' },
        { isPlan: true, closure: { stopped: true } },
      ];
      expect(endings.map((ending) => judge(sum, ending).verdict)).toEqual(['no', 'unknown', 'unknown']);
    }),
    { seed: 1 },
  );
});
