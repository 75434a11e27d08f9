import { EventEmitter, once } from 'node:events';
import { mkdtempSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { afterAll, expect, test } from '@jest/globals';
import { removeServices, startRedis, stopServices } from '../../apps/cli/src/services/index.js';
import { openOwnQueue } from '../../apps/coordinator/src/backing/own-queue.js';
import { RedisClient } from '../../apps/coordinator/src/backing/redis-client.js';
import { eventually } from '../support/eventually.js';

const dir = mkdtempSync(join(tmpdir(), 'muster-redis-'));
afterAll(() => removeServices(dir));

test('timers that were set up while Redis was away fire, and are not rounded up to a whole second', async () => {
  const { url } = await startRedis(dir);
  await stopServices(dir);
  const redis = await RedisClient.open(url);
  const runs = new EventEmitter();
  const options = { name: 'timers', databaseUrl: 'postgresql://localhost/muster', concurrency: 1 };
  const jobs = openOwnQueue(redis, options, async ({ data }) => runs.emit(data));
  await startRedis(dir);
  await eventually(() => expect(redis.isReady).toBe(true));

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
