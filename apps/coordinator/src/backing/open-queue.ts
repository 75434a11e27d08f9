import { Queue } from 'bullmq';
import type { RedisClient } from './redis-client.js';

/** For adding jobs. None is kept once it has run, since Postgres has the outcome. */
export function openQueue<Job>(redis: RedisClient, name: string, prefix: string): Queue<Job> {
  const queue = new Queue<Job>(name, {
    connection: redis,
    prefix,
    // Both would send a command at set-up, and one that fails then leaves the queue broken for good.
    skipVersionCheck: true,
    skipWaitingForReady: true,
    streams: { events: { maxLen: 10 } },
    defaultJobOptions: { removeOnComplete: true, removeOnFail: true },
  });
  redis.setMaxListeners(redis.getMaxListeners() + 1);
  // The shared connection reports its own errors.
  return queue.on('error', () => undefined);
}
