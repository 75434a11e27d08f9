import { setImmediate as tick } from 'node:timers/promises';
import { expect, test } from '@jest/globals';
import { batched } from './batched.js';

test('callers who come during a run share the next one, and a failure stays with its own run', async () => {
  const runs = [];
  const double = batched(async (numbers) => {
    runs.push(numbers);
    await tick();
    if (numbers.includes(1)) throw new Error('no ones');
    return numbers.map((each) => 2 * each);
  });
  const first = double(1).catch((error) => error.message);
  await Promise.resolve();
  expect(await Promise.all([first, double(2), double(3)])).toEqual(['no ones', 4, 6]);
  expect(runs).toEqual([[1], [2, 3]]);
});
