import { Injectable } from '@nestjs/common';
import { Database, Prisma } from '#db';
import { inBackground } from '#log';
import { Refusal, type Machine, type User } from '#protocol';
import { audit } from '../audit/audit-row.js';
import { Bus } from '../backing/bus.js';
import { machineGone } from '../handoff/machine-gone.js';
import { presentMachine, readMachine, type MachineRow } from '../machines/machine-row.js';
import { MachinesService } from '../machines/machines.service.js';
import { RedisUsers } from '../machines/redis-users.js';
import { takeSlot } from '../sessions/placer.js';
import { UNCHANGED } from '../sessions/session-sql.js';
import { SessionStore } from '../sessions/session-store.js';
import { moveTurn } from '../turns/turn-rules.js';

@Injectable()
export class FleetService {
  constructor(
    private readonly db: Database,
    private readonly bus: Bus,
    private readonly machines: MachinesService,
    private readonly redisUsers: RedisUsers,
    private readonly store: SessionStore,
  ) {}

  async drain(user: User, reference: string, draining: boolean): Promise<Machine> {
    const machine = await this.own(user, reference);
    await this.db.$transaction([
      // Raising the count voids a placement that has already read the machine.
      this.db.machine.update({ where: { id: machine.id }, data: { draining, placements: { increment: 1 } } }),
      audit(this.db, user.name, 'drain', { machine: machine.name, draining }),
    ]);
    this.machines.emit('changed');
    return presentMachine({ ...machine, draining });
  }

  /** One statement revokes the key and ends the machine's sessions, so none is left with no way to end. */
  async remove(user: User, reference: string, force: boolean): Promise<Machine> {
    for (;;) {
      const machine = await this.own(user, reference);
      const { id, name, sessions } = machine;
      if (sessions > 0 && !force) {
        throw new Refusal(
          'E_MACHINE_IN_USE',
          `${name} still has ${sessions} running sessions.`,
          'Drain it and let them end, or add --force, which leaves their agents running.',
        );
      }
      const live = await this.db.session.findMany({
        where: {
          liveName: { not: null },
          OR: [{ machineId: id }, { pending: { path: ['wish', 'machineId'], equals: id } }],
        },
        select: { id: true },
      });
      const tended = await this.db.rows<{ id: string }>(Prisma.sql`
        SELECT id FROM "Session"
        WHERE "machineId" = ${id} AND status = 'ended'
          AND ("openTurns" > 0 OR run ?| ARRAY['closing', 'watch', 'adoption'])`);
      const isRemoved = await this.store.tryChange(
        [...new Set([...live, ...tended].map((session) => session.id))],
        async (changes) => {
          const detail = `${user.name} removed its machine`;
          for (const change of changes.values()) {
            for (const turn of change.turnsIn('dispatched'))
              moveTurn(change, turn, { state: 'unconfirmed', reason: detail });
            machineGone(change, detail);
          }
          return { guard: takeSlot(machine).guard, steps: this.removalSteps(user, machine, force) };
        },
      );
      if (!isRemoved) continue;

      this.bus.publish([id]);
      inBackground("drop a machine's Redis user", this.redisUsers.drop(id));
      return presentMachine({ ...machine, online: false, sessions: 0 });
    }
  }

  private removalSteps(user: User, { id, name }: MachineRow, force: boolean): Prisma.Sql[] {
    return [
      // Its name is free again, and no key can hash to its id.
      Prisma.sql`
        UPDATE "Machine" SET "removedAt" = now(), name = name || ' (removed ' || id || ')', "keyHash" = id,
          "leaseSocket" = NULL, "leaseUntil" = NULL, placements = placements + 1
        WHERE id = ${id} AND ${UNCHANGED}`,
      Prisma.sql`DELETE FROM "Call" WHERE "machineId" = ${id} AND ${UNCHANGED}`,
      Prisma.sql`
        INSERT INTO "Audit" (author, action, detail)
        SELECT ${user.name}, 'machine-remove', ${JSON.stringify({ machine: name, force })}::jsonb WHERE ${UNCHANGED}`,
    ];
  }

  private async own(user: User, reference: string): Promise<MachineRow> {
    const machine = await readMachine(this.db, reference);
    if (user.role === 'admin' || machine.ownerId === user.id) return machine;
    throw new Refusal(
      'E_FORBIDDEN',
      `The machine ${machine.name} belongs to ${machine.ownerName}.`,
      'Ask them, or an admin.',
    );
  }
}
