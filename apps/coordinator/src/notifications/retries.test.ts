import { expect, test } from '@jest/globals';
import { retryDelay } from './retries.js';

test('Retry-After lengthens a wait, up to an hour, and never shortens one', () => {
  const after = (retryAfterMs) => retryDelay(2, { error: 'busy', status: 429, retryAfterMs }, 0);
  expect([undefined, -5000, 30_000, Infinity].map(after)).toEqual([10_000, 10_000, 30_000, 3_600_000]);
});

test('a receiver that says it is gone is not tried again', () => {
  expect([410, 404].map((status) => retryDelay(1, { error: 'no', status }, 1))).toEqual([null, 2400]);
});
