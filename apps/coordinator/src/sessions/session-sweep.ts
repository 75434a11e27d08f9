import { Injectable, type OnModuleDestroy } from '@nestjs/common';
import { Database } from '#db';
import { inBackground } from '#log';
import { Bus } from '../backing/bus.js';
import { every } from '../backing/every.js';
import { Leases } from '../machines/leases.js';
import { SessionStore } from './session-store.js';

const SWEEP_MS = 2000;

/** Moves on the turns that waited for their machine, which no change to the session itself would do. */
@Injectable()
export class SessionSweep implements OnModuleDestroy {
  // The timer covers a turn that commits just as its machine comes online.
  private readonly stop = every(SWEEP_MS, 'sweep waiting turns', () => this.dispatchWaiting());

  constructor(
    private readonly db: Database,
    private readonly bus: Bus,
    private readonly store: SessionStore,
    leases: Leases,
  ) {
    leases.on('changed', (machineId) => inBackground('follow a lease', this.leaseChanged(machineId)));
  }

  onModuleDestroy(): void {
    this.stop();
  }

  private async leaseChanged(machineId: string): Promise<void> {
    await this.dispatchWaiting();
    const live = await this.db.session.findMany({
      where: { machineId, liveName: { not: null } },
      select: { id: true },
    });
    this.bus.publish(live.map((session) => session.id));
  }

  private async dispatchWaiting(): Promise<void> {
    const ready = await this.db.$queryRaw<{ id: string }[]>`
      SELECT s.id FROM "Session" s JOIN "Machine" m ON m.id = s."machineId"
      WHERE s.status = 'idle' AND NOT s.draft AND s."openTurns" > 0 AND m."leaseUntil" > now()
        AND NOT EXISTS (SELECT FROM "Turn" WHERE "sessionId" = s.id AND state IN ('dispatched', 'delivered'))`;
    // The store advances whatever it is asked to change.
    await Promise.all(ready.map(({ id }) => this.store.change(id, () => undefined)));
  }
}
