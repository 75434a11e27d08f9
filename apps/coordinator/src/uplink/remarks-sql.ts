import { Prisma, type Database } from '#db';
import type { Remark } from '#protocol';
import { changeByAny } from '#timeline';

/** One machine's batch, when it holds nothing but remarks. */
export interface Remarks {
  machineId: string;
  first: number;
  last: number;
  records: Remark[];
}

/**
 * Appends the batches of many machines in one commit, without reading their sessions out. Each batch is taken whole
 * or left alone: a resend, one that names another machine's session, and one whose rows are locked are all left.
 * Gives the ids of the machines whose batch was taken. No machine may appear twice.
 */
export async function appendRemarks(db: Database, batches: Remarks[]): Promise<Set<string>> {
  const at = new Date().toISOString();
  const groups = batches.flatMap(({ machineId, records }) => {
    const bySession = new Map<string, Remark['event'][]>();
    for (const { sessionId, event } of records)
      (bySession.get(sessionId) ?? bySession.set(sessionId, []).get(sessionId)!).push(event);
    return [...bySession].map(([id, events]) => ({ id, machine: machineId, events }));
  });
  const marks = batches.map(({ machineId: id, first, last }) => ({ id, first, last }));

  const taken = await db.rows<{ id: string }>(Prisma.sql`
    WITH marks AS (
      SELECT b.id, b.last
      FROM json_to_recordset(${JSON.stringify(marks)}::json) AS b (id text, first bigint, last bigint),
        LATERAL (SELECT FROM "Machine" WHERE id = b.id AND "uplinkSeq" < b.first FOR NO KEY UPDATE SKIP LOCKED) m),
    groups AS (
      SELECT g.*, s."lastSeq" AS after
      FROM jsonb_to_recordset(${JSON.stringify(groups)}::jsonb) AS g (id text, machine text, events jsonb)
        LEFT JOIN LATERAL (
          SELECT "lastSeq" FROM "Session" WHERE id = g.id AND "machineId" || '' = g.machine
          FOR NO KEY UPDATE SKIP LOCKED) s ON true),
    whole AS (SELECT * FROM marks WHERE id NOT IN (SELECT machine FROM groups WHERE after IS NULL)),
    taken AS (SELECT * FROM groups WHERE machine IN (SELECT id FROM whole)),
    sessions AS (
      UPDATE "Session" s SET version = version + 1, "lastSeq" = t.after + jsonb_array_length(t.events),
        meta = meta || ${JSON.stringify(changeByAny(at))}::jsonb
      FROM taken t WHERE s.id = t.id),
    events AS (
      INSERT INTO "Event" ("sessionId", seq, at, event)
      SELECT t.id, t.after + e.place, ${at}::timestamptz, e.event
      FROM taken t, jsonb_array_elements(t.events) WITH ORDINALITY AS e (event, place))
    UPDATE "Machine" m SET "uplinkSeq" = w.last FROM whole w WHERE m.id = w.id RETURNING m.id`);
  return new Set(taken.map(({ id }) => id));
}
