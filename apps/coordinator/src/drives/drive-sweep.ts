import { Injectable, type OnModuleDestroy } from '@nestjs/common';
import { Database, Prisma } from '#db';
import { TOOL_SESSION_LIMITS } from '#protocol';
import { every } from '../backing/every.js';
import { SessionStore } from '../sessions/session-store.js';
import { MUSTER_AUTHOR } from '../turns/turn-rules.js';
import { brokenResult, DriveEnder } from './drive-ender.js';
import { DriveFeed } from './drive-feed.js';

const SWEEP_MS = 2000;

/** No machine can report while the coordinator or Postgres is down, so afterwards each has this long to. */
const GRACE_MS = 60_000;

/** How long an agent may wait for a person while its drive keeps others from the browser. */
const STUCK_MS = 60_000;

interface Open {
  id: string;
  machineId: string;
  state: 'queued' | 'running';
  isOnline: boolean;
  isRemoved: boolean;
  isSilent: boolean;
  /** Why the session that was to act in it, or that it was a gate for, no longer needs it. */
  orphaned: string | null;
}

/** Rebuilds what Redis may have lost, and ends the drives that nobody else will. */
@Injectable()
export class DriveSweep implements OnModuleDestroy {
  private readonly stop = every(SWEEP_MS, 'sweep drives', () => this.sweep());
  private sweptAt = 0;
  private upSince = 0;

  constructor(
    private readonly db: Database,
    private readonly feed: DriveFeed,
    private readonly ender: DriveEnder,
    store: SessionStore,
  ) {
    store.on('saved', ({ drives }) => drives[0] && feed.sayOneWaits(drives[0].machineId));
  }

  onModuleDestroy(): void {
    this.stop();
  }

  private async sweep(): Promise<void> {
    const drives = await this.db.rows<Open>(Prisma.sql`
      SELECT d.id, d."machineId", d.state, coalesce(m."leaseUntil" > now(), false) AS "isOnline",
        m."removedAt" IS NOT NULL AS "isRemoved",
        m."reportedAt" < ${new Date(Date.now() - TOOL_SESSION_LIMITS.IDLE_MS)} AS "isSilent",
        CASE WHEN d."takesCalls" AND a.id = d."driverId" AND a.status = 'ended' THEN 'Its agent ended without judging the goal.'
          WHEN d."takesCalls" AND d."driverId" IS NULL AND (a.status >= 'exited' OR a.activity = 'check')
            THEN 'The agent that started it has left it open.'
          WHEN d."takesCalls" AND d.state = 'running' AND a.need IN ('choice', 'unknown', 'limited')
            AND a."needSince" < ${new Date(Date.now() - STUCK_MS)}
            AND EXISTS (SELECT FROM "Drive" q WHERE q.state = 'queued' AND q."machineId" = d."machineId")
            THEN 'Its agent was waiting for a person, and another drive for the browser.'
          WHEN d.author = ${MUSTER_AUTHOR} AND d.closure IS NULL AND s.activity IS DISTINCT FROM 'check' THEN 'Its session has moved on.'
        END AS orphaned
      FROM "Drive" d JOIN "Machine" m ON m.id = d."machineId"
        LEFT JOIN "Session" a ON a.id = coalesce(d."driverId", d."starterId") LEFT JOIN "Session" s ON s.id = d."sessionId"
      WHERE d.state < 'ended'`);
    const now = Date.now();
    if (now - this.sweptAt > GRACE_MS) this.upSince = now;
    this.sweptAt = now;
    for (const { id, state, isOnline, isRemoved, isSilent, orphaned } of drives) {
      const isAway = isRemoved || (isSilent && now - this.upSince > GRACE_MS);
      if (isAway) await this.ender.end({ id }, brokenResult('Its machine has gone away.'));
      else if (orphaned) await this.abandon(id, orphaned);
      if (state === 'running' && isOnline) await this.feed.feed(id, true);
    }
    // This also reaches a worker whose claim was answered, and never heard.
    for (const machineId of new Set(drives.flatMap((drive) => (drive.isOnline ? drive.machineId : []))))
      this.feed.sayOneWaits(machineId);
  }

  private async abandon(id: string, summary: string): Promise<void> {
    await this.ender.end({ id, state: 'queued' }, brokenResult(summary));
    await this.db.drive.updateMany({
      where: { id, closure: { equals: Prisma.DbNull } },
      data: { takesCalls: false, closure: { stopped: true, summary } },
    });
  }
}
