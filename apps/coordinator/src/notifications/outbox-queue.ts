import {
  Injectable,
  type BeforeApplicationShutdown,
  type OnApplicationBootstrap,
  type OnModuleDestroy,
} from '@nestjs/common';
import { Database } from '#db';
import { inBackground, log } from '#log';
import { every } from '../backing/every.js';
import { openOwnQueue, type OwnQueue } from '../backing/own-queue.js';
import { RedisClient } from '../backing/redis-client.js';
import { CoordinatorConfig } from '../config.js';
import { SessionStore } from '../sessions/session-store.js';
import { Courier } from './courier.js';
import { overdue, prune, waitingFor, type Waiting } from './outbox-sql.js';

const SWEEP_MS = 2000;
const PRUNE_MS = 3_600_000;

/** High, because a receiver that hangs holds a place for its whole time-out. */
const AT_ONCE = 50;

/**
 * Has some replica attempt each row of the outbox when it is due. A job holds only the row's id, so a stale or
 * repeated one does nothing, and the sweep stands in for one that was lost.
 */
@Injectable()
export class OutboxQueue implements OnApplicationBootstrap, OnModuleDestroy, BeforeApplicationShutdown {
  private readonly jobs: OwnQueue;
  private readonly underWay = new Set<Promise<unknown>>();
  private readonly stops = [
    every(SWEEP_MS, 'sweep the outbox', async () => this.enqueue(await overdue(this.db))),
    every(PRUNE_MS, 'prune the outbox', () => prune(this.db)),
  ];
  private isClosing = false;

  constructor(
    private readonly db: Database,
    private readonly redis: RedisClient,
    private readonly courier: Courier,
    store: SessionStore,
    { databaseUrl }: CoordinatorConfig,
  ) {
    this.jobs = openOwnQueue(
      redis,
      { name: 'notifications', databaseUrl, concurrency: AT_ONCE },
      ({ data: id }) => this.attempt(id),
    );
    store.on('saved', ({ notification }) => {
      if (!notification) return;
      inBackground(
        'enqueue a notification',
        waitingFor(db, notification.id).then((rows) => this.enqueue(rows)),
      );
    });
  }

  onApplicationBootstrap(): void {
    inBackground('prune the outbox', prune(this.db));
  }

  onModuleDestroy(): void {
    this.isClosing = true;
    for (const stop of this.stops) stop();
    this.jobs.close();
  }

  /** An attempt that was cut short would be made again, so a restart would send some twice. */
  async beforeApplicationShutdown(): Promise<void> {
    if (this.underWay.size > 0) log.info({ count: this.underWay.size }, 'finishing notifications');
    await Promise.allSettled(this.underWay);
  }

  private async attempt(id: string): Promise<void> {
    if (this.isClosing) return;
    const work = this.courier.attempt(id).then((retries) => this.enqueue(retries));
    inBackground('send a notification', work);
    this.underWay.add(work);
    await work.finally(() => this.underWay.delete(work));
  }

  private async enqueue(rows: Waiting[]): Promise<void> {
    if (rows.length === 0 || !this.redis.isReady) return;
    await this.jobs.queue.addBulk(
      rows.map(({ id, attempts, dueAt, delay }) => ({
        name: 'attempt',
        data: id,
        // One job for each due time, so that sweeps pile up none. First attempts go ahead of retries.
        opts: { jobId: `${id}-${dueAt.getTime()}`, delay, priority: attempts },
      })),
    );
  }
}
