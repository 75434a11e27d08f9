import { Injectable } from '@nestjs/common';
import { ZodError } from 'zod';
import { Database, isDataError } from '#db';
import { log } from '#log';
import { describeIssues, UplinkRecord, type UplinkAck, type UplinkBatch } from '#protocol';
import { Bus } from '../backing/bus.js';
import { SessionStore } from '../sessions/session-store.js';
import { applyAnswer, applyRecord, BadRecord } from './apply-record.js';
import { advanceMark, answerCalls } from './uplink-sql.js';

type Numbered = UplinkBatch['records'][number];

/** Why a record can never be taken, or null when the fault may pass and the worker should send it again. */
function lastingFault(error: unknown): string | null {
  if (error instanceof ZodError) return describeIssues(error.issues);
  if (error instanceof BadRecord) return error.message;
  return isDataError(error) ? 'Postgres refused its data' : null;
}

@Injectable()
export class UplinkService {
  constructor(
    private readonly db: Database,
    private readonly bus: Bus,
    private readonly store: SessionStore,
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
  private apply(machineId: string, numbered: Numbered[]): Promise<string[]> {
    return this.store.transact(async (tx, lock) => {
      const mark = await advanceMark(tx, machineId, numbered.at(-1)!.seq);
      const records = numbered
        .filter(({ seq }) => seq > mark)
        .map(({ record }) => UplinkRecord.parse(record));

      const results = records.filter((record) => record.type === 'result');
      const answered = await answerCalls(tx, machineId, results);
      const callIds = [...answered.keys()];
      const sessionOf = (record: UplinkRecord): string | null =>
        record.type === 'result' ? (answered.get(record.callId)?.sessionId ?? null) : record.sessionId;
      const changes = await lock([...new Set(records.flatMap((record) => sessionOf(record) ?? []))]);

      for (const record of records) {
        const sessionId = sessionOf(record);
        if (sessionId === null) continue;
        const change = changes.get(sessionId);
        if (change?.session.machineId !== machineId) throw new BadRecord('the machine has no such session');

        if (record.type === 'result') {
          await applyAnswer(change, answered.get(record.callId)!, record.outcome);
          // A repeat of the answer in the same batch is then passed over.
          answered.delete(record.callId);
        } else {
          await applyRecord(change, record);
        }
      }
      return callIds;
    });
  }

  private async setAside(machineId: string, { seq, record }: Numbered, reason: string): Promise<void> {
    log.warn({ machine: machineId, seq, reason }, 'set aside a record from a worker');
    await this.db.$transaction(async (tx) => {
      await advanceMark(tx, machineId, seq);
      const data = {
        machineId,
        seq,
        reason: reason.replaceAll('\0', ''),
        record: JSON.stringify(record ?? null),
      };
      await tx.setAside.createMany({ data, skipDuplicates: true });
    });
  }
}
