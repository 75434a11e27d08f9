import type { Transaction } from '#db';
import type { CallOutcome, CallTool } from '#protocol';

export interface AnsweredCall {
  id: string;
  tool: CallTool;
  sessionId: string | null;
  turnId: string | null;
}

/** Moves the machine's mark up to `seq`, and returns where it stood. The lock puts resends in single file. */
export async function advanceMark(tx: Transaction, machineId: string, seq: number): Promise<number> {
  const [machine] = await tx.$queryRaw<{ before: bigint }[]>`
    UPDATE "Machine" m SET "uplinkSeq" = greatest(old."uplinkSeq", ${seq}::bigint)
    FROM (SELECT id, "uplinkSeq" FROM "Machine" WHERE id = ${machineId} FOR NO KEY UPDATE) old
    WHERE m.id = old.id RETURNING old."uplinkSeq" AS before`;
  return Number(machine?.before);
}

/** Returns the calls that these answers are the first to reach. Another machine's calls are never among them. */
export async function answerCalls(
  tx: Transaction,
  machineId: string,
  answers: { callId: string; outcome: CallOutcome }[],
): Promise<Map<string, AnsweredCall>> {
  if (answers.length === 0) return new Map();
  const calls = await tx.$queryRaw<AnsweredCall[]>`
    UPDATE "Call" c SET outcome = a.outcome, args = NULL, "answeredAt" = now()
    FROM jsonb_to_recordset(${JSON.stringify(answers)}::jsonb) AS a ("callId" text, outcome jsonb)
    WHERE c.id = a."callId" AND c.id = ANY(${answers.map((answer) => answer.callId)})
      AND c."machineId" = ${machineId} AND c."answeredAt" IS NULL
    RETURNING c.id, c.tool, c."sessionId", c."turnId"`;
  return new Map(calls.map((call) => [call.id, call]));
}
