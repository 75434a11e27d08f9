import { Injectable, type OnModuleDestroy } from '@nestjs/common';
import { Database, Prisma } from '#db';
import { every } from '../backing/every.js';
import { RedisClient } from '../backing/redis-client.js';
import { CallQueue, type AddressedCall } from './call-queue.js';

const SWEEP_MS = 1000;
const PRUNE_MS = 60_000;

/** Rebuilds the queues from Postgres. A worker tells a repeat by the call's id, so repeats are harmless. */
@Injectable()
export class CallSweep implements OnModuleDestroy {
  private readonly timers = [
    every(SWEEP_MS, 'sweep unanswered calls', () =>
      this.requeue(Prisma.sql`c."enqueuedAt" < now() - interval '2 seconds'`),
    ),
    every(PRUNE_MS, 'prune old calls', () => this.prune()),
  ];

  constructor(
    private readonly db: Database,
    private readonly redis: RedisClient,
    private readonly queue: CallQueue,
  ) {}

  /** Enqueues all that a machine has not answered, for when its worker connects. */
  requeueFor(machineId: string): Promise<void> {
    return this.requeue(Prisma.sql`c."machineId" = ${machineId}`);
  }

  onModuleDestroy(): void {
    for (const stop of this.timers) stop();
  }

  private async requeue(due: Prisma.Sql): Promise<void> {
    if (!this.redis.isReady) return;
    // SKIP LOCKED shares the work between replicas, and passes over a call that is being answered.
    const calls = await this.db.$queryRaw<(Omit<AddressedCall, 'deadline'> & { deadline: Date | null })[]>`
      WITH claimed AS (
        UPDATE "Call" SET "enqueuedAt" = now() WHERE id IN (
          SELECT c.id FROM "Call" c JOIN "Machine" m ON m.id = c."machineId"
          WHERE c."answeredAt" IS NULL AND m."leaseUntil" > now() AND ${due}
            AND (c.deadline IS NULL OR c.deadline > now())
          FOR UPDATE OF c SKIP LOCKED)
        RETURNING *)
      SELECT id, "machineId", tool, args, deadline FROM claimed ORDER BY tool <> 'pane.cancel', position`;
    this.queue.enqueue(calls.map((call) => ({ ...call, deadline: call.deadline?.getTime() })));
  }

  private async prune(): Promise<void> {
    await this.db.$executeRaw`
      DELETE FROM "Call"
      WHERE "answeredAt" < now() - interval '1 day' OR ("answeredAt" IS NULL AND deadline < now() - interval '1 hour')`;
  }
}
