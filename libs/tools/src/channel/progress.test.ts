import { expect, test } from '@jest/globals';
import { quotaEvents, stepEvents, type Quota } from './progress.js';

test('text is a piece of the reply only when a call follows it', () => {
  expect(stepEvents('Done.', [])).toEqual([]);
  expect(stepEvents(' \n', ['Read'])).toEqual([{ type: 'action', label: 'Read' }]);
  expect(stepEvents('Looking.', ['Read'])).toEqual([
    { type: 'text', text: 'Looking.' },
    { type: 'action', label: 'Read' },
  ]);
});

test('a quota is reported when it is new, runs out or starts afresh, and not as it fills or drifts', () => {
  const reported: Quota = {};
  const at = (percentUsed: number, resetsAt: number) =>
    quotaEvents(reported, [{ window: 'five_hour', percentUsed, resetsAt }]);
  const told = (status: string, resetsAt: number) => [
    { type: 'rate-limit', limit: { status, window: 'five_hour', resetsAt } },
  ];
  expect([at(1, 1000), at(99, 3000), at(100, 1000), at(100, 1000), at(0, 18e6), at(0, 36e6)]).toEqual([
    told('allowed', 1000),
    [],
    told('rejected', 1000),
    [],
    told('allowed', 18e6),
    told('allowed', 36e6),
  ]);
});
