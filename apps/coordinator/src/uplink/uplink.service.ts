import { Injectable } from '@nestjs/common';
import { ZodError } from 'zod';
import { Database, isDataError } from '#db';
import { log } from '#log';
import {
  describeIssues,
  isRemark,
  UplinkRecord,
  type Remark,
  type UplinkAck,
  type UplinkBatch,
} from '#protocol';
import { batched } from '../backing/batched.js';
import { Bus } from '../backing/bus.js';
import { SessionStore } from '../sessions/session-store.js';
import { BadRecord, stepFor } from './apply-record.js';
import { RemarkWriter } from './remark-writer.js';
import { readMarks, takeRecords, type Asked } from './uplink-sql.js';

type Numbered = UplinkBatch['records'][number];

/** Why a record can never be taken, or null when the fault may pass and the worker should send it again. */
function lastingFault(error: unknown): string | null {
  if (error instanceof ZodError) return describeIssues(error.issues);
  if (error instanceof BadRecord) return error.message;
  return isDataError(error) ? 'Postgres refused its data' : null;
}

@Injectable()
export class UplinkService {
  private readonly readMark = batched((asked: Asked[]) => readMarks(this.db, asked));

  constructor(
    private readonly db: Database,
    private readonly bus: Bus,
    private readonly store: SessionStore,
    private readonly remarks: RemarkWriter,
  ) {}

  /** Takes each record once, in order. A batch with a bad record is halved until that record stands alone. */
  async take(machineId: string, records: Numbered[]): Promise<UplinkAck> {
    const acknowledged = records.at(-1)!.seq;
    try {
      this.bus.publish(await this.apply(machineId, records));
      return { acknowledged, setAside: [] };
    } catch (error) {
      const reason = lastingFault(error);
      if (reason === null) throw error;
      if (records.length === 1) {
        await this.setAside(machineId, records[0]!, reason);
        return { acknowledged, setAside: [{ seq: acknowledged, reason }] };
      }
    }
    const half = records.length >> 1;
    const first = await this.take(machineId, records.slice(0, half));
    const second = await this.take(machineId, records.slice(half));
    return { acknowledged, setAside: [...first.setAside, ...second.setAside] };
  }

  /** Returns the ids of the calls that were answered. */
  private async apply(machineId: string, numbered: Numbered[]): Promise<string[]> {
    const all = numbered.map(({ seq, record }) => ({ seq, record: UplinkRecord.parse(record) }));
    const records = all.map(({ record }) => record);
    const [first, to] = [all[0]!.seq, all.at(-1)!.seq];
    if (
      records.every((record): record is Remark => isRemark(record)) &&
      (await this.remarks.tryTake({ machineId, first, last: to, records }))
    )
      return [];

    const callIds = records.flatMap((record) => (record.type === 'result' ? record.callId : []));
    for (;;) {
      const { mark, calls } = await this.readMark({ machineId, callIds });
      if (mark >= to) return [];
      const steps = all.flatMap(({ seq, record }) => (seq > mark ? (stepFor(record, calls) ?? []) : []));
      const answers = steps.flatMap(({ record }) => (record.type === 'result' ? record : []));

      const ids = [...new Set(steps.flatMap(({ sessionId }) => sessionId ?? []))];
      const isTaken = await this.store.tryChange(ids, async (changes) => {
        for (const { sessionId, apply } of steps) {
          if (sessionId === null) continue;
          const change = changes.get(sessionId);
          if (change?.session.machineId !== machineId) throw new BadRecord('the machine has no such session');
          await apply(change);
        }
        return takeRecords({ machineId, from: mark, to, answers });
      });
      if (isTaken) return answers.map((answer) => answer.callId);
    }
  }

  private async setAside(machineId: string, { seq, record }: Numbered, reason: string): Promise<void> {
    log.warn({ machine: machineId, seq, reason }, 'set aside a record from a worker');
    const { mark } = await this.readMark({ machineId, callIds: [] });
    // Only a resend of this same record can win the race.
    if (mark >= seq) return;
    await this.store.tryChange([], async () =>
      takeRecords({ machineId, from: mark, to: seq, aside: { record, reason } }),
    );
  }
}
