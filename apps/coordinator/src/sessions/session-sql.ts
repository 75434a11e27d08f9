import { Prisma, type Row, type Transaction } from '#db';
import { SessionChange } from './session-change.js';
import { readSessions } from './session-row.js';

/** Locks the sessions, in the order of their ids so that two transactions cannot deadlock. */
export async function openChanges(tx: Transaction, ids: string[]): Promise<Map<string, SessionChange>> {
  const sessions = await readSessions(
    tx,
    Prisma.sql`WHERE s.id = ANY(${ids}) ORDER BY s.id FOR NO KEY UPDATE OF s`,
  );

  // A statement of its own: one that waited for the lock would still see the turns as they were before.
  // Two of the queue are enough for a change that takes the first away and dispatches the next.
  const busy = sessions.filter((session) => session.openTurns > 0).map((session) => session.id);
  const turns =
    busy.length === 0
      ? []
      : await tx.$queryRaw<Row.Turn[]>`
          SELECT t.* FROM unnest(${busy}::text[]) AS s (id), LATERAL (
            (SELECT * FROM "Turn" WHERE "sessionId" = s.id AND state IN ('dispatched', 'delivered'))
            UNION ALL
            (SELECT * FROM "Turn" WHERE "sessionId" = s.id AND state = 'queued' ORDER BY number LIMIT 2)
          ) t`;

  return new Map(
    sessions.map((session) => {
      const own = turns.filter((turn) => turn.sessionId === session.id);
      return [session.id, new SessionChange(tx, session, own)];
    }),
  );
}

function rowsOf(table: string, rows: object[]): Prisma.Sql {
  return Prisma.sql`jsonb_populate_recordset(NULL::${Prisma.raw(`"${table}"`)}, ${JSON.stringify(rows)}::jsonb)`;
}

function insert(table: string, columns: string[], rows: object[]): Prisma.Sql | null {
  if (rows.length === 0) return null;
  const names = Prisma.raw(columns.map((column) => `"${column}"`).join(', '));
  return Prisma.sql`INSERT INTO ${Prisma.raw(`"${table}"`)} (${names}) SELECT ${names} FROM ${rowsOf(table, rows)}`;
}

function update<T extends { id: string }>(
  table: string,
  columns: (keyof T & string)[],
  rows: T[],
): Prisma.Sql | null {
  if (rows.length === 0) return null;
  const slim = rows.map((row) =>
    Object.fromEntries(['id' as const, ...columns].map((name) => [name, row[name]])),
  );
  const assignments = Prisma.raw(columns.map((column) => `"${column}" = n."${column}"`).join(', '));
  return Prisma.sql`
    UPDATE ${Prisma.raw(`"${table}"`)} o SET ${assignments} FROM ${rowsOf(table, slim)} n
    WHERE o.id = n.id AND o.id = ANY(${rows.map((row) => row.id)})`;
}

/** Writes all of the changes in one statement, which is one round trip. */
export async function saveChanges(tx: Transaction, changes: SessionChange[]): Promise<void> {
  const sessions = changes.map((change) => change.session);
  const added = changes.flatMap((change) => [...change.addedTurns]);
  const moved = changes.flatMap((change) =>
    [...change.movedTurns].filter((turn) => !change.addedTurns.has(turn)),
  );
  const events = changes.flatMap(({ session, entries }) =>
    entries.map((entry) => ({ ...entry, sessionId: session.id })),
  );
  const calls = changes.flatMap((change) => change.calls);
  const released = sessions
    .filter(({ status }) => status === 'ended' || status === 'lost')
    .map(({ id }) => id);

  const steps = [
    update(
      'Session',
      // prettier-ignore
      ['liveName', 'grants', 'status', 'detail', 'mode', 'draft', 'background', 'choice', 'pane', 'autoFinish',
        'ending', 'meta', 'lastSeq', 'lastTurn', 'openTurns'],
      sessions,
    ),
    insert('Turn', Object.values(Prisma.TurnScalarFieldEnum), added),
    update('Turn', ['state', 'reply', 'replySource', 'held', 'reason', 'deliveredAt', 'endedAt'], moved),
    insert('Event', Object.values(Prisma.EventScalarFieldEnum), events),
    insert('Call', ['id', 'machineId', 'sessionId', 'turnId', 'tool', 'args'], calls),
    released.length > 0 ? Prisma.sql`DELETE FROM "Binding" WHERE "sessionId" = ANY(${released})` : null,
  ].filter((step) => step !== null);
  if (steps.length === 0) return;

  const named = steps.map((step, at) => Prisma.sql`${Prisma.raw(`step${at}`)} AS (${step})`);
  await tx.$executeRaw`WITH ${Prisma.join(named)} SELECT 1`;
}
