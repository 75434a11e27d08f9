import { Prisma, type Database } from '#db';
import type { CallOutcome, CallTool } from '#protocol';
import { UNCHANGED, type Rider } from '../sessions/session-sql.js';

export interface OpenCall {
  id: string;
  tool: CallTool;
  sessionId: string | null;
  turnId: string | null;
}

export interface Asked {
  machineId: string;
  callIds: string[];
}

/** The number of the last record taken from each machine, and which of its calls among these have no answer. */
export async function readMarks(
  db: Database,
  asked: Asked[],
): Promise<{ mark: number; calls: Map<string, OpenCall> }[]> {
  const rows = await db.rows<{ mark: string | null; calls: OpenCall[] | null }>(Prisma.sql`
    SELECT (SELECT "uplinkSeq" FROM "Machine" WHERE id = a."machineId") AS mark, (
      SELECT json_agg(c) FROM (
        SELECT id, tool, "sessionId", "turnId" FROM "Call"
        WHERE id = ANY(a."callIds") AND "machineId" = a."machineId" AND "answeredAt" IS NULL) c) AS calls
    FROM ROWS FROM (json_to_recordset(${JSON.stringify(asked)}::json) AS ("machineId" text, "callIds" text[]))
      WITH ORDINALITY AS a
    ORDER BY ordinality`);
  return rows.map(({ mark, calls }) => ({
    mark: Number(mark ?? NaN),
    calls: new Map(calls?.map((call) => [call.id, call])),
  }));
}

export interface Taken {
  machineId: string;
  /** The mark as it was read, and where it moves to. */
  from: number;
  to: number;
  answers?: { callId: string; outcome: CallOutcome }[];
  /** Sets the record numbered `to` aside. */
  aside?: { record: unknown; reason: string };
}

/** Moves the mark with the records' effects, so that a resend is taken once even when it races the first try. */
export function takeRecords({ machineId, from, to, answers = [], aside }: Taken): Rider {
  const steps = [
    Prisma.sql`UPDATE "Machine" SET "uplinkSeq" = ${to} WHERE id = ${machineId} AND ${UNCHANGED}`,
  ];
  if (answers.length > 0) {
    steps.push(Prisma.sql`
      UPDATE "Call" c SET outcome = a.outcome, args = NULL, "answeredAt" = now()
      FROM json_to_recordset(${JSON.stringify(answers)}::json) AS a ("callId" text, outcome jsonb)
      WHERE c.id = a."callId" AND c.id = ANY(${answers.map((answer) => answer.callId)}) AND ${UNCHANGED}`);
  }
  if (aside) {
    steps.push(Prisma.sql`
      INSERT INTO "SetAside" ("machineId", seq, record, reason)
      SELECT ${machineId}, ${to}, ${JSON.stringify(aside.record ?? null)}, ${aside.reason.replaceAll('\0', '')}
      WHERE ${UNCHANGED}`);
  }
  const guard = Prisma.sql`SELECT FROM "Machine" WHERE id = ${machineId} AND "uplinkSeq" = ${from} FOR NO KEY UPDATE`;
  return { guard, steps };
}
