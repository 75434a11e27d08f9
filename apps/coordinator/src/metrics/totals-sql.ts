import { Prisma, type Database } from '#db';
import type { Delivery } from './measure-change.js';
import { labelText, secondsBetween, type Sample } from './samples.js';

/** Rows are locked in one order, so two replicas cannot deadlock. */
export async function addToTotals(db: Database, samples: Sample[]): Promise<void> {
  if (samples.length === 0) return;
  await db.rows(Prisma.sql`
    INSERT INTO "Total" (series, labels, value)
    SELECT series, labels, value FROM unnest(
      ${samples.map(({ series }) => series)}::text[],
      ${samples.map(({ labels }) => labelText(labels))}::text[],
      ${samples.map(({ value }) => value)}::float8[]) AS added (series, labels, value)
    ORDER BY series, labels
    ON CONFLICT (series, labels) DO UPDATE SET value = "Total".value + excluded.value`);
}

/** Oldest first. */
export function readTotals(db: Database): Promise<Sample[]> {
  return db.rows(Prisma.sql`
    SELECT series, labels::json AS labels, value FROM "Total" t ORDER BY "createdAt", t.labels`);
}

/** Each dispatch is a few events back on its own timeline, which the primary key finds. */
export async function deliverySeconds(db: Database, deliveries: Delivery[]): Promise<number[]> {
  if (deliveries.length === 0) return [];
  const rows = await db.rows<{ dispatchedAt: Date; at: Date }>(Prisma.sql`
    SELECT dispatch.at AS "dispatchedAt", d.at
    FROM json_to_recordset(${JSON.stringify(deliveries)}::json)
        AS d ("sessionId" text, "turnId" text, seq int, at timestamptz),
      LATERAL (
        SELECT e.at FROM "Event" e
        WHERE e."sessionId" = d."sessionId" AND e.seq < d.seq
          AND e.event ->> 'turnId' = d."turnId" AND e.event ->> 'state' = 'dispatched'
        ORDER BY e.seq DESC LIMIT 1) dispatch`);
  return rows.map(({ dispatchedAt, at }) => secondsBetween(dispatchedAt, at));
}
