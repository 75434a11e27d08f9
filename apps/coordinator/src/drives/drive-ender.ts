import { Injectable } from '@nestjs/common';
import { Database, type Row } from '#db';
import type { DriveResult } from '#protocol';
import { Bus } from '../backing/bus.js';
import { beginEnding } from '../handoff/closing.js';
import { SessionStore } from '../sessions/session-store.js';
import { giveUpCalls } from './drive-calls.js';

export function brokenResult(summary: string): DriveResult {
  return { ok: false, verdict: 'unknown', summary, filmed: false, ignored: [] };
}

@Injectable()
export class DriveEnder {
  constructor(
    private readonly db: Database,
    private readonly bus: Bus,
    private readonly store: SessionStore,
  ) {}

  /** The first result stands. `where` has the drive's id, and whatever else must still hold. */
  async end(where: Row.Prisma.DriveWhereInput & { id: string }, result: DriveResult): Promise<void> {
    const { applied, ignored } = result;
    const data = {
      state: 'ended',
      takesCalls: false,
      // Its plan may hold a password.
      spec: '{}',
      result,
      applied,
      ignored: ignored.length > 0 ? ignored : undefined,
      endedAt: new Date(),
    } as const;
    const drive = await this.db.$transaction(async (tx) => {
      const [ended] = await tx.drive.updateManyAndReturn({
        where: { state: { not: 'ended' }, ...where },
        data,
      });
      if (ended) await giveUpCalls(tx, where.id, 'The drive ended first.');
      return ended;
    });
    if (!drive) return;

    const { id, goal, sessionId, driverId } = drive;
    const { verdict, summary } = result;
    if (sessionId)
      await this.store.change(sessionId, (change) =>
        change.append({ kind: 'drive', driveId: id, goal, verdict, summary }),
      );
    // An agent that has ended the drive itself finishes with its turn.
    if (driverId && !result.ok)
      await this.store.change(driverId, (change) =>
        beginEnding(change, { kind: 'end', ok: false, stopped: true, detail: 'its drive has ended' }),
      );
    this.bus.publish([id]);
  }
}
