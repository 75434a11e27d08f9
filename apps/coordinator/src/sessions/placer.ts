import { Injectable, type OnModuleDestroy } from '@nestjs/common';
import { Database, Prisma } from '#db';
import { inBackground } from '#log';
import { hasNoAgent, oneAtATime, type Role } from '#protocol';
import { every } from '../backing/every.js';
import { readMachines, type MachineRow } from '../machines/machine-row.js';
import { MachinesService } from '../machines/machines.service.js';
import { place, type Placement } from '../machines/placement.js';
import type { SessionChange } from './session-change.js';
import { readSessions, type SessionRow } from './session-row.js';
import { announceStatus } from './session-rules.js';
import { UNCHANGED, type Rider } from './session-sql.js';
import { SessionStore } from './session-store.js';

const SWEEP_MS = 2000;

/** A slot is taken only if none has been since the machine's sessions were counted, on whichever replica. */
export function takeSlot({ id, placements }: MachineRow): Rider {
  return {
    guard: Prisma.sql`SELECT FROM "Machine" WHERE id = ${id} AND placements = ${placements} FOR NO KEY UPDATE`,
    steps: [Prisma.sql`UPDATE "Machine" SET placements = placements + 1 WHERE id = ${id} AND ${UNCHANGED}`],
  };
}

export function assignMachine(session: SessionRow, machine: MachineRow): void {
  const { id: machineId, name: machineName, ownerId: machineOwnerId } = machine;
  Object.assign(session, {
    machineId,
    machineName,
    machineOwnerId,
    online: true,
    status: 'starting',
    detail: null,
  } satisfies Partial<SessionRow>);
}

/** Starts a queued session on the machine, or notes what it waits for. */
export function applyPlacement(change: SessionChange, placement: Placement): Rider | undefined {
  const { session } = change;
  const { pending } = session;
  if (!pending) return undefined;
  if ('waitsFor' in placement) {
    session.detail = `waiting for a machine: ${placement.waitsFor}`;
    announceStatus(change);
    return undefined;
  }
  assignMachine(session, placement.machine);
  session.pending = null;
  announceStatus(change);
  change.call('pane.start', { ...pending.start, sessionId: session.id });
  return takeSlot(placement.machine);
}

/** Gives queued sessions a machine, oldest first, as soon as one will do. */
@Injectable()
export class Placer implements OnModuleDestroy {
  /** Placements on one replica take turns, since all but one would otherwise lose the race for a slot. */
  readonly inLine = oneAtATime();

  // The timer covers what other replicas change.
  private readonly stop = every(SWEEP_MS, 'place queued sessions', () => this.sweep());
  private isSweepDue = false;

  constructor(
    private readonly db: Database,
    private readonly store: SessionStore,
    machines: MachinesService,
  ) {
    const wake = (): void => inBackground('place queued sessions', this.sweep());
    machines.on('changed', wake);
    store.on('saved', ({ session, entries }) => {
      if (hasNoAgent(session.status) && entries.some(({ event }) => event.kind === 'status')) wake();
    });
  }

  /** Serves the sessions that wait. A new one calls this first, in line, so that it cannot jump the queue. */
  async placeWaiting(): Promise<void> {
    const waiting = await readSessions<{ role: Role }>(
      this.db,
      Prisma.sql`WHERE s.status = 'queued' AND u."removedAt" IS NULL ORDER BY s."createdAt"`,
      Prisma.sql`, u.role`,
    );
    let machines: MachineRow[] | undefined;
    for (const { id, ownerId, role, pending, detail } of waiting) {
      for (let isSaved = false; !isSaved && pending;) {
        machines ??= await readMachines(this.db);
        const placement = place(machines, { id: ownerId, role }, pending.wish);
        if ('waitsFor' in placement && detail?.endsWith(placement.waitsFor)) break;
        isSaved = await this.store.tryChange([id], async (changes) =>
          applyPlacement(changes.get(id)!, placement),
        );
        if ('machine' in placement) machines = undefined;
      }
    }
  }

  onModuleDestroy(): void {
    this.stop();
  }

  private async sweep(): Promise<void> {
    if (this.isSweepDue) return;
    this.isSweepDue = true;
    await this.inLine(() => {
      this.isSweepDue = false;
      return this.placeWaiting();
    });
  }
}
