import { Injectable, type OnModuleDestroy } from '@nestjs/common';
import { Queue, Worker } from 'bullmq';
import type { Redis } from 'ioredis';
import { inBackground } from '#log';
import { queuePrefix } from '../backing/queue-prefix.js';
import { RedisClient } from '../backing/redis-client.js';
import { CoordinatorConfig } from '../config.js';
import type { SessionChange } from './session-change.js';
import { SessionStore } from './session-store.js';

const QUEUE = 'timers';
const RETRY_MS = 500;

/**
 * Wakes a session at its `wakeAt`, with a delayed job. A job carries no decision, so a stale or repeated one
 * does nothing, and the sweep stands in for one that Redis has lost.
 */
@Injectable()
export class Timers implements OnModuleDestroy {
  private readonly queue: Queue<string>;
  private readonly connection: Redis;
  private readonly worker: Worker<string>;

  constructor(
    private readonly redis: RedisClient,
    store: SessionStore,
    { databaseUrl }: CoordinatorConfig,
  ) {
    const options = { prefix: queuePrefix(databaseUrl), skipVersionCheck: true, skipWaitingForReady: true };
    this.queue = new Queue(QUEUE, {
      ...options,
      connection: redis,
      streams: { events: { maxLen: 10 } },
      defaultJobOptions: { removeOnComplete: true, removeOnFail: true },
    });
    this.connection = redis.duplicate({ maxRetriesPerRequest: null, commandTimeout: undefined });
    this.worker = new Worker(QUEUE, ({ data: id }) => store.change(id, () => undefined), {
      ...options,
      connection: this.connection,
      runRetryDelay: RETRY_MS,
      concurrency: 10,
    });
    // The shared connection reports an outage.
    this.queue.on('error', () => undefined);
    this.worker.on('error', () => undefined);
    this.connection.on('error', () => undefined);
    store.on('saved', (change) => this.set(change));
  }

  onModuleDestroy(): void {
    inBackground('stop the timers', this.worker.close(true));
    this.connection.disconnect();
  }

  private set({ session: { id, wakeAt }, wakeWas }: SessionChange): void {
    if (!wakeAt || wakeAt.getTime() === wakeWas || !this.redis.isReady) return;
    const delay = Math.max(0, wakeAt.getTime() - Date.now());
    inBackground('set a timer', this.queue.add('wake', id, { delay }));
  }
}
