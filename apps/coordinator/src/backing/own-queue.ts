import { Worker, type Processor, type Queue } from 'bullmq';
import { inBackground } from '#log';
import { openQueue } from './open-queue.js';
import type { RedisClient } from './redis-client.js';

const RECONNECT_MS = 500;

interface Options {
  name: string;
  databaseUrl: string;
  concurrency: number;
}

export interface OwnQueue {
  queue: Queue<string>;
  close(): void;
}

/** A BullMQ queue that the replicas fill and work off among themselves. Each job holds an id. */
export function openOwnQueue(
  redis: RedisClient,
  { name, databaseUrl, concurrency }: Options,
  run: Processor<string>,
): OwnQueue {
  // No machine's ACL user reaches this prefix, and installations that share a Redis differ in their database.
  const prefix = `muster-coordinator:${URL.parse(databaseUrl)?.pathname.slice(1) ?? ''}`;
  const connection = redis.duplicate({ maxRetriesPerRequest: null, commandTimeout: undefined });
  // Without its version check, BullMQ takes Redis to be an old one and rounds each delay up to a whole second.
  const worker = new Worker(name, run, { prefix, connection, runRetryDelay: RECONNECT_MS, concurrency });
  // The shared connection reports an outage.
  worker.on('error', () => undefined);
  connection.on('error', () => undefined);
  return {
    queue: openQueue(redis, name, prefix),
    close(): void {
      inBackground(`stop the ${name} queue`, worker.close(true));
      connection.disconnect();
    },
  };
}
