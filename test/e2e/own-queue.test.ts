import { EventEmitter, once } from 'node:events';
import { expect, test } from '@jest/globals';
import { newId } from '#protocol';
import { openOwnQueue } from '../../apps/coordinator/src/backing/own-queue.js';
import { RedisClient } from '../../apps/coordinator/src/backing/redis-client.js';

test("a timer's delay is not rounded up to a whole second", async () => {
  const redis = await RedisClient.open(process.env.TEST_REDIS_URL!);
  const runs = new EventEmitter();
  const options = {
    name: 'timers',
    databaseUrl: `postgresql://localhost/${newId('worker')}`,
    concurrency: 1,
  };
  const jobs = openOwnQueue(redis, options, async ({ data }) => runs.emit(data));

  // The best of several, since a busy machine can hold up any one.
  const waits: number[] = [];
  for (const id of ['a', 'b', 'c', 'd', 'e']) {
    const setAt = performance.now();
    await Promise.all([once(runs, id), jobs.queue.add('wake', id, { delay: 300 })]);
    waits.push(performance.now() - setAt);
  }
  jobs.close();
  redis.disconnect();
  expect(Math.min(...waits)).toBeLessThan(1000);
});
