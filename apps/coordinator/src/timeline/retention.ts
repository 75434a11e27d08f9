import { Injectable, type OnApplicationBootstrap, type OnModuleDestroy } from '@nestjs/common';
import { Database } from '#db';
import { inBackground } from '#log';
import { every } from '../backing/every.js';
import { CoordinatorConfig } from '../config.js';

const PRUNE_MS = 60 * 60_000;
const SESSIONS_AT_ONCE = 200;

/** Deletes the timelines of sessions that ended long ago. A timeline goes whole, so none ever has a gap. */
@Injectable()
export class Retention implements OnApplicationBootstrap, OnModuleDestroy {
  private readonly stop = every(PRUNE_MS, 'prune old events', () => this.prune());

  constructor(
    private readonly db: Database,
    private readonly config: CoordinatorConfig,
  ) {}

  onApplicationBootstrap(): void {
    inBackground('prune old events', this.prune());
  }

  onModuleDestroy(): void {
    this.stop();
  }

  private async prune(): Promise<void> {
    const { retentionDays } = this.config;
    if (retentionDays === undefined) return;
    const cutoff = new Date(Date.now() - retentionDays * 86_400_000).toISOString();
    for (let deleted = 1; deleted > 0;) {
      deleted = await this.db.$executeRaw`
        DELETE FROM "Event" WHERE "sessionId" IN (
          SELECT id FROM "Session" s
          WHERE status = 'ended' AND meta ->> 'updatedAt' < ${cutoff} AND EXISTS (SELECT FROM "Event" WHERE "sessionId" = s.id)
          LIMIT ${SESSIONS_AT_ONCE})`;
    }
  }
}
