import { Queue, Worker, type Processor } from 'bullmq';
import { inBackground } from '#log';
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
  const options = { prefix, skipVersionCheck: true, skipWaitingForReady: true };
  const queue = new Queue<string>(name, {
    ...options,
    connection: redis,
    streams: { events: { maxLen: 10 } },
    defaultJobOptions: { removeOnComplete: true, removeOnFail: true },
  });
  const connection = redis.duplicate({ maxRetriesPerRequest: null, commandTimeout: undefined });
  const worker = new Worker(name, run, { ...options, connection, runRetryDelay: RECONNECT_MS, concurrency });
  // The shared connection reports an outage.
  queue.on('error', () => undefined);
  worker.on('error', () => undefined);
  connection.on('error', () => undefined);
  return {
    queue,
    close(): void {
      inBackground(`stop the ${name} queue`, worker.close(true));
      connection.disconnect();
    },
  };
}
