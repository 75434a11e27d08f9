import { Injectable } from '@nestjs/common';
import { Database, type Row } from '#db';
import type { DriveResult, DriveSpec } from '#protocol';
import { Bus } from '../backing/bus.js';
import { beginEnding } from '../handoff/closing.js';
import { drivePlans } from '../handoff/plan-gate.js';
import { SessionStore } from '../sessions/session-store.js';
import { MUSTER_AUTHOR } from '../turns/turn-rules.js';
import { giveUpCalls } from './drive-calls.js';

/** A plan that brings its worker down each time must not hold its session for ever. */
const MOST_RERUNS = 2;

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
    if (result.interrupted) await this.rerunGate(where.id);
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

  /**
   * A gate's plan has no destructive step, so an outage gets it a new drive and does not fail its session. The new
   * one takes its place before it ends, or the session could read its verdict first.
   */
  private async rerunGate(id: string): Promise<void> {
    const drive = await this.db.drive.findUnique({ where: { id, author: MUSTER_AUTHOR, state: 'running' } });
    if (!drive?.sessionId) return;
    const earlier = await this.db.drive.findMany({
      where: { sessionId: drive.sessionId, author: MUSTER_AUTHOR, state: 'ended' },
      select: { result: true },
      orderBy: { endedAt: 'desc' },
      take: MOST_RERUNS,
    });
    if (earlier.filter(({ result }) => (result as DriveResult).interrupted).length === MOST_RERUNS) return;

    const { plan } = JSON.parse(drive.spec) as DriveSpec;
    await this.store.change(drive.sessionId, (change) => {
      const { closing } = change.session.run;
      if (closing?.step === 'check')
        closing.drives &&= closing.drives.flatMap((each) =>
          each === id ? drivePlans(change, [plan!]) : each,
        );
    });
  }
}
