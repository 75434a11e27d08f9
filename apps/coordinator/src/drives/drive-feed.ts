import { Injectable } from '@nestjs/common';
import { Database } from '#db';
import { JOBS, TOOL_SESSION_LIMITS, type Closure, type Step } from '#protocol';
import { CallQueue } from '../calls/call-queue.js';

/** Puts a drive's calls on its machine's queue. */
@Injectable()
export class DriveFeed {
  constructor(
    private readonly db: Database,
    private readonly queue: CallQueue,
  ) {}

  sayOneWaits(machineId: string): void {
    this.queue.add(machineId, JOBS.drive, { calls: [], done: false });
  }

  /**
   * A batch always opens with the first call that has no answer, so calls run in order whichever jobs are lost or
   * repeated. Unless `again`, a batch goes only when it has a call that none has had.
   */
  async feed(id: string, again: boolean = false): Promise<void> {
    const drive = await this.db.drive.findUnique({
      where: { id, state: 'running', lastAsk: { gt: 0 } },
      select: {
        machineId: true,
        closure: true,
        calls: { where: { outcome: null }, orderBy: { seq: 'asc' }, take: TOOL_SESSION_LIMITS.MAX_BATCH },
      },
    });
    if (!drive) return;
    const { machineId, calls } = drive;
    const closure = drive.closure as Closure | null;
    if (closure && (closure.stopped || calls.length === 0))
      return this.queue.add(machineId, JOBS.drive, { drive: id, calls: [], done: true, closure });
    if (!calls.some(({ enqueuedAt }) => again || !enqueuedAt)) return;

    const batch = calls.map(({ seq, step }) => ({ seq, ...(JSON.parse(step) as Step) }));
    this.queue.add(machineId, JOBS.drive, { drive: id, calls: batch, done: false });
    await this.db.driveCall.updateMany({
      where: { driveId: id, seq: { in: calls.map(({ seq }) => seq) }, enqueuedAt: null },
      data: { enqueuedAt: new Date() },
    });
  }
}
