import { Injectable, type OnModuleDestroy } from '@nestjs/common';
import { Database, Prisma } from '#db';
import { inBackground } from '#log';
import { newId } from '#protocol';
import { CallQueue } from '../calls/call-queue.js';
import type { SessionChange } from './session-change.js';
import { Bus } from '../backing/bus.js';
import { every } from '../backing/every.js';
import { Leases } from '../machines/leases.js';
import { SessionStore } from './session-store.js';

const SWEEP_MS = 1000;

/** Does what no change to a session would: follows its machine's coming and going, and the clock. */
@Injectable()
export class SessionSweep implements OnModuleDestroy {
  // The timer also covers a turn that commits just as its machine comes online.
  private readonly stop = every(SWEEP_MS, 'sweep waiting turns', () => this.advanceWaiting());

  constructor(
    private readonly db: Database,
    private readonly bus: Bus,
    private readonly queue: CallQueue,
    private readonly store: SessionStore,
    leases: Leases,
  ) {
    leases.on('changed', (machineId, isOnline) =>
      inBackground('follow a lease', this.leaseChanged(machineId, isOnline)),
    );
  }

  onModuleDestroy(): void {
    this.stop();
  }

  private async leaseChanged(machineId: string, isOnline: boolean): Promise<void> {
    const live = await this.db.rows<{ sessionId: string; hasPane: boolean; turnIds: string[] }>(Prisma.sql`
      SELECT id AS "sessionId", pane IS NOT NULL AS "hasPane",
        ARRAY(SELECT id FROM "Turn" WHERE "sessionId" = s.id AND state = 'delivered') AS "turnIds"
      FROM "Session" s WHERE "machineId" = ${machineId} AND status < 'ended'`);
    this.bus.publish([machineId, ...live.map(({ sessionId }) => sessionId)]);
    if (!isOnline) return;

    // The database may have been restored since the worker last reported, and would then wait for ever.
    const sessions = live
      .filter(({ hasPane }) => hasPane)
      .map(({ sessionId, turnIds }) => ({ sessionId, turnIds }));
    if (sessions.length > 0) {
      const call = { id: newId('call'), machineId, tool: 'pane.sync', args: { sessions } };
      await this.db.call.createMany({ data: call });
      this.queue.enqueue([call]);
    }
    await this.advanceWaiting();
  }

  private async advanceWaiting(): Promise<void> {
    const due = await this.db.rows<{ id: string }>(Prisma.sql`
      SELECT s.id FROM "Session" s JOIN "Machine" m ON m.id = s."machineId"
      WHERE s.status = 'idle' AND NOT s.draft AND s."modeTarget" IS NULL AND s."openTurns" > 0 AND m."leaseUntil" > now()
        AND NOT EXISTS (SELECT FROM "Turn" WHERE "sessionId" = s.id AND state IN ('dispatched', 'delivered'))
      UNION SELECT "sessionId" FROM "Turn" WHERE state = 'queued' AND "expiresAt" <= now()
      UNION SELECT id FROM "Session" WHERE "wakeAt" <= now()`);
    // The store advances whatever it is asked to change.
    const readExpired = (change: SessionChange): Promise<unknown> =>
      change.read({ state: 'queued', expiresAt: { lte: change.now } });
    await Promise.all(due.map(({ id }) => this.store.change(id, readExpired)));
  }
}
