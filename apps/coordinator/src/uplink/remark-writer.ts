import { Injectable } from '@nestjs/common';
import { Database, isDataError } from '#db';
import { batched } from '../backing/batched.js';
import { Bus } from '../backing/bus.js';
import { SessionStore } from '../sessions/session-store.js';
import { appendRemarks, type Remarks } from './remarks-sql.js';

const sessionsOf = (batches: Remarks[]): string[] => [
  ...new Set(batches.flatMap(({ records }) => records.map(({ sessionId }) => sessionId))),
];

/** Most of a fleet's events are remarks, which no rule reads. Those of all machines share a commit. */
@Injectable()
export class RemarkWriter {
  /** Gives false, with nothing written, for a batch that must go the way of all other records. */
  readonly tryTake = batched((batches: Remarks[]) => this.write(batches));

  constructor(
    private readonly db: Database,
    private readonly bus: Bus,
    private readonly store: SessionStore,
  ) {}

  private async write(batches: Remarks[]): Promise<boolean[]> {
    // A resend can meet the first try here.
    const oneEach = [...new Map(batches.map((batch) => [batch.machineId, batch])).values()];
    const machines = await this.store
      .inTurn(sessionsOf(oneEach), () => appendRemarks(this.db, oneEach))
      .catch((error: unknown) => {
        if (isDataError(error)) return new Set<string>();
        throw error;
      });
    const taken = new Set(oneEach.filter(({ machineId }) => machines.has(machineId)));
    this.bus.publish(sessionsOf([...taken]));
    return batches.map((batch) => taken.has(batch));
  }
}
