import { Prisma, type Database } from '#db';
import type { TimelineEntry, TimelineEvent } from '#protocol';
import type { Guarded } from '../access/rules.js';

export const ENTRIES_PER_READ = 100;

export interface Cursor {
  sessionId: string;
  after: number;
}

export interface Following {
  /** As it was when the entries were read. */
  session: Guarded;
  entries: TimelineEntry[];
}

type Row = Guarded & { place: number; seq: number | null; at: Date; event: TimelineEvent };

/** The next entries for each cursor, in one query. Sessions are never deleted, so each has an answer. */
export async function readFollowing(db: Database, cursors: Cursor[]): Promise<Following[]> {
  const rows = await db.rows<Row>(Prisma.sql`
    SELECT c.place::int - 1 AS place, s.*, e.*
    FROM unnest(${cursors.map(({ sessionId }) => sessionId)}::text[], ${cursors.map(({ after }) => after)}::bigint[])
        WITH ORDINALITY AS c (id, after, place)
      CROSS JOIN LATERAL (
        SELECT id, name, "ownerId", "parentId", grants,
          (SELECT "ownerId" FROM "Machine" WHERE id = "machineId") AS "machineOwnerId"
        FROM "Session" WHERE id = c.id LIMIT 1) s
      LEFT JOIN LATERAL (
        SELECT seq, at, event FROM "Event" WHERE "sessionId" = c.id AND seq > c.after
        ORDER BY seq LIMIT ${Prisma.raw(String(ENTRIES_PER_READ))}) e ON true
    ORDER BY c.place, e.seq`);
  const answers: Following[] = [];
  for (const { place, seq, at, event, ...session } of rows) {
    answers[place] ??= { session, entries: [] };
    if (seq !== null) answers[place].entries.push({ seq, at: at.toISOString(), event });
  }
  return answers;
}
