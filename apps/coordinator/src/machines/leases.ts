import { EventEmitter } from 'node:events';
import { Injectable } from '@nestjs/common';
import { Database, Prisma } from '#db';
import type { WorkerCaller } from '../access/permission.js';

/** Several renewals long. It only runs out when the replica that renews it has died. */
const LEASE_END = Prisma.sql`now() + interval '4 seconds'`;

/** A machine has one live worker, and is online for as long as that worker holds its lease. */
@Injectable()
export class Leases extends EventEmitter<{ changed: [machineId: string, isOnline: boolean] }> {
  constructor(private readonly db: Database) {
    super();
  }

  /** A worker may always replace its own socket, which can be half open on another replica. */
  async take({ machineId, workerId }: WorkerCaller, socketId: string): Promise<boolean> {
    const taken = await this.db.$executeRaw`
      UPDATE "Machine" SET "leaseWorker" = ${workerId}, "leaseSocket" = ${socketId}, "leaseUntil" = ${LEASE_END}
      WHERE id = ${machineId} AND "removedAt" IS NULL AND ("leaseWorker" = ${workerId} OR "leaseUntil" IS NULL OR "leaseUntil" < now())`;
    if (taken === 1) this.emit('changed', machineId, true);
    return taken === 1;
  }

  /** Returns the sockets that still hold their lease. */
  async renew(socketIds: string[]): Promise<Set<string>> {
    const renewed = await this.db.$queryRaw<{ leaseSocket: string }[]>`
      UPDATE "Machine" SET "leaseUntil" = ${LEASE_END} WHERE "leaseSocket" = ANY(${socketIds}) RETURNING "leaseSocket"`;
    return new Set(renewed.map((row) => row.leaseSocket));
  }

  async release(machineId: string, socketId: string): Promise<void> {
    const { count } = await this.db.machine.updateMany({
      where: { id: machineId, leaseSocket: socketId },
      data: { leaseSocket: null, leaseUntil: null },
    });
    if (count === 1) this.emit('changed', machineId, false);
  }
}
