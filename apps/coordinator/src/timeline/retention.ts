import { Injectable, type OnApplicationBootstrap, type OnModuleDestroy } from '@nestjs/common';
import { Database, Prisma } from '#db';
import { inBackground } from '#log';
import { every } from '../backing/every.js';
import { CoordinatorConfig } from '../config.js';

const PRUNE_MS = 60 * 60_000;

/** Sessions, drives or records in one statement. */
const AT_ONCE = 200;

function oldEvents(cutoff: Date): Prisma.Sql {
  return Prisma.sql`
    DELETE FROM "Event" WHERE "sessionId" IN (
      SELECT id FROM "Session" s
      WHERE status = 'ended' AND meta ->> 'updatedAt' < ${cutoff.toISOString()}
        AND EXISTS (SELECT FROM "Event" WHERE "sessionId" = s.id)
      LIMIT ${AT_ONCE})`;
}

function oldDriveRows(table: 'DriveCall' | 'DriveAsk', cutoff: Date): Prisma.Sql {
  const rows = Prisma.raw(`"${table}"`);
  return Prisma.sql`
    DELETE FROM ${rows} WHERE "driveId" IN (
      SELECT id FROM "Drive" d
      WHERE "endedAt" < ${cutoff} AND EXISTS (SELECT FROM ${rows} WHERE "driveId" = d.id)
      LIMIT ${AT_ONCE})`;
}

function oldSetAside(cutoff: Date): Prisma.Sql {
  return Prisma.sql`
    DELETE FROM "SetAside" WHERE ("machineId", seq) IN (
      SELECT "machineId", seq FROM "SetAside" WHERE at < ${cutoff} LIMIT ${AT_ONCE})`;
}

/**
 * Deletes the timelines of sessions, and the steps of drives, that ended long ago. Each goes whole, so none has a gap.
 * Records that were set aside as long ago go too.
 */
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
    const cutoff = new Date(Date.now() - retentionDays * 86_400_000);
    for (const deletion of [
      oldEvents(cutoff),
      oldDriveRows('DriveCall', cutoff),
      oldDriveRows('DriveAsk', cutoff),
      oldSetAside(cutoff),
    ]) {
      for (let deleted = 1; deleted > 0;) deleted = await this.db.$executeRaw(deletion);
    }
  }
}
