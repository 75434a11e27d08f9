import { Injectable, type OnModuleDestroy } from '@nestjs/common';
import { inBackground } from '#log';
import { openOwnQueue, type OwnQueue } from '../backing/own-queue.js';
import { RedisClient } from '../backing/redis-client.js';
import { CoordinatorConfig } from '../config.js';
import type { SessionChange } from './session-change.js';
import { SessionStore } from './session-store.js';

/**
 * Wakes a session at its `wakeAt`, with a delayed job. A job carries no decision, so a stale or repeated one
 * does nothing, and the sweep stands in for one that Redis has lost.
 */
@Injectable()
export class Timers implements OnModuleDestroy {
  private readonly jobs: OwnQueue;

  constructor(
    private readonly redis: RedisClient,
    store: SessionStore,
    { databaseUrl }: CoordinatorConfig,
  ) {
    this.jobs = openOwnQueue(redis, { name: 'timers', databaseUrl, concurrency: 10 }, ({ data: id }) =>
      store.change(id, () => undefined),
    );
    store.on('saved', (change) => this.set(change));
  }

  onModuleDestroy(): void {
    this.jobs.close();
  }

  private set({ session: { id, wakeAt }, wakeWas }: SessionChange): void {
    if (!wakeAt || wakeAt.getTime() === wakeWas || !this.redis.isReady) return;
    const delay = Math.max(0, wakeAt.getTime() - Date.now());
    inBackground('set a timer', this.jobs.queue.add('wake', id, { delay }));
  }
}
