// A call is stored as it was given only while a worker may need it. Its outcome replaces it with one that has no password.
import { isDeepStrictEqual } from 'node:util';
import type { Row } from '#db';
import { hideTyped, Plan, type CallReport, type DriveStep, type Step } from '#protocol';

type Tx = Row.Prisma.TransactionClient;

/** A call's first outcome stands. */
async function answer(tx: Tx, driveId: string, reports: Omit<CallReport, 'ms'>[]): Promise<void> {
  if (reports.length === 0) return;
  const rows = new Map(
    reports.map(({ seq, step, ...outcome }) => [
      seq,
      { seq, step: step && JSON.stringify(step), outcome: JSON.stringify(outcome) },
    ]),
  );
  await tx.$executeRaw`
    INSERT INTO "DriveCall" ("driveId", seq, step, outcome)
    SELECT ${driveId}, r.seq, coalesce(r.step, c.step), r.outcome
    FROM json_to_recordset(${JSON.stringify([...rows.values()])}::json) AS r (seq int, step text, outcome text)
      LEFT JOIN "DriveCall" c ON c."driveId" = ${driveId} AND c.seq = r.seq
    WHERE coalesce(r.step, c.step) IS NOT NULL
    ON CONFLICT ("driveId", seq) DO UPDATE SET step = excluded.step, outcome = excluded.outcome
      WHERE "DriveCall".outcome IS NULL`;
}

/** Answers the calls that still wait, or those before `seq`, as not run. */
export async function giveUpCalls(tx: Tx, driveId: string, detail: string, seq?: number): Promise<void> {
  const calls = await tx.driveCall.findMany({ where: { driveId, outcome: null, seq: { lt: seq } } });
  const reports = calls.map((call) => ({
    seq: call.seq,
    step: hideTyped(JSON.parse(call.step) as Step),
    ok: false,
    error: { code: 'not_run', detail },
  }));
  await answer(tx, driveId, reports);
}

export async function storeResults(tx: Tx, driveId: string, results: CallReport[]): Promise<void> {
  if (results.length === 0) return;
  await answer(tx, driveId, results);
  // Calls run in order, so one that has been passed over will never be answered.
  await giveUpCalls(tx, driveId, 'The worker could not read it.', Math.max(...results.map(({ seq }) => seq)));
}

/** Whether a stored call is this step, as far as can be told once a worker has read it and sealed its passwords. */
export function isSameCall(call: Row.DriveCall, step: Step): boolean {
  if (call.outcome === null) return call.step === JSON.stringify(step);
  const mask = /"\[(hidden\]|sealed:)/.test(call.step) ? hideTyped : (each: Step): Step => each;
  const bare = ({ tool, args }: Step): Step =>
    mask({ tool, args: { ...args, plan: Plan.safeParse(args.plan).data } });
  return isDeepStrictEqual(bare(JSON.parse(call.step) as Step), bare(step));
}

export function presentStep({ seq, step, outcome }: Row.DriveCall): DriveStep {
  const stored = JSON.parse(step) as Step;
  if (outcome === null) return { seq, ...hideTyped(stored), ok: null, ms: null };
  return { seq, ...stored, ms: null, ...(JSON.parse(outcome) as Pick<CallReport, 'ok'>) };
}
