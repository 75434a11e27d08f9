import { Prisma, type Database, type Row } from '#db';
import { outboxSteps } from '../notifications/outbox-sql.js';
import { SessionChange } from './session-change.js';
import { readSessions, type SessionRow } from './session-row.js';

/** More to write in the same statement as the sessions. */
export interface Rider {
  /** A query that locks one row, and finds none if that row has changed since it was read. */
  guard: Prisma.Sql;
  /** Each must have `UNCHANGED` in its WHERE. */
  steps: Prisma.Sql[];
}

/** True when nothing that the change read has been written since. Otherwise no step may write. */
export const UNCHANGED = Prisma.sql`(SELECT ok FROM unchanged)`;

/** Two of the queue are enough for a change that takes the first away and dispatches the next. */
const OPEN_TURNS = Prisma.sql`, (
  SELECT coalesce(json_agg(t), '[]') FROM (
    (SELECT * FROM "Turn" WHERE "sessionId" = s.id AND state IN ('dispatched', 'delivered'))
    UNION ALL
    (SELECT * FROM "Turn" WHERE "sessionId" = s.id AND state = 'queued' ORDER BY number LIMIT 2)
  ) t) AS turns`;

/** JSON has made strings of its dates. */
export function turnFromJson(turn: Row.Turn): Row.Turn {
  const date = (at: Date | null): Date | null => at && new Date(at);
  return {
    ...turn,
    createdAt: new Date(turn.createdAt),
    expiresAt: date(turn.expiresAt),
    deliveredAt: date(turn.deliveredAt),
    endedAt: date(turn.endedAt),
  };
}

export async function openChanges(db: Database, ids: string[]): Promise<Map<string, SessionChange>> {
  if (ids.length === 0) return new Map();
  const rows = await readSessions<{ turns: Row.Turn[] }>(
    db,
    Prisma.sql`WHERE s.id = ANY(${ids})`,
    OPEN_TURNS,
  );
  return new Map(
    rows.map(({ turns, ...session }) => [
      session.id,
      new SessionChange(db, session, turns.map(turnFromJson)),
    ]),
  );
}

function rowsOf(table: string, columns: readonly string[], rows: object[]): Prisma.Sql {
  const slim = rows.map((row) => Object.fromEntries(columns.map((name) => [name, Reflect.get(row, name)])));
  return Prisma.sql`json_populate_recordset(NULL::${Prisma.raw(`"${table}"`)}, ${JSON.stringify(slim)}::json)`;
}

function insert(table: string, columns: readonly string[], rows: object[]): Prisma.Sql[] {
  if (rows.length === 0) return [];
  const names = Prisma.raw(columns.map((column) => `"${column}"`).join(', '));
  const into = Prisma.raw(`"${table}"`);
  return [
    Prisma.sql`INSERT INTO ${into} (${names}) SELECT ${names} FROM ${rowsOf(table, columns, rows)} WHERE ${UNCHANGED}`,
  ];
}

function update(table: string, columns: readonly string[], rows: { id: string }[]): Prisma.Sql[] {
  if (rows.length === 0) return [];
  const assignments = Prisma.raw(columns.map((column) => `"${column}" = n."${column}"`).join(', '));
  return [
    Prisma.sql`
      UPDATE ${Prisma.raw(`"${table}"`)} o SET ${assignments} FROM ${rowsOf(table, ['id', ...columns], rows)} n
      WHERE o.id = n.id AND o.id = ANY(${rows.map((row) => row.id)}) AND ${UNCHANGED}`,
  ];
}

const SESSION = Object.values(Prisma.SessionScalarFieldEnum);
const SESSION_FIXED: (keyof SessionRow)[] = [
  'id',
  'name',
  'tool',
  'ownerId',
  'parentId',
  'keylessClient',
  'createdAt',
];
const SESSION_STATE = SESSION.filter((column) => !SESSION_FIXED.includes(column));
const TURN_STATE: (keyof Row.Turn)[] = [
  'state',
  'reply',
  'replySource',
  'held',
  'reason',
  'deliveredAt',
  'endedAt',
];

function stepsOf(changes: SessionChange[]): Prisma.Sql[] {
  const sessions = changes.map((change) => change.session);
  const added = changes.flatMap((change) => [...change.addedTurns]);
  const moved = changes.flatMap((change) =>
    [...change.movedTurns].filter((turn) => !change.addedTurns.has(turn)),
  );
  const events = changes.flatMap(({ session, entries }) =>
    entries.map((entry) => ({ ...entry, sessionId: session.id })),
  );
  const released = sessions
    .filter(({ status }) => status === 'ended' || status === 'lost')
    .map(({ id }) => id);
  return [
    ...insert(
      'Session',
      SESSION,
      sessions.filter(({ version }) => version === 1),
    ),
    ...update(
      'Session',
      SESSION_STATE,
      sessions.filter(({ version }) => version > 1),
    ),
    ...insert('Turn', Object.values(Prisma.TurnScalarFieldEnum), added),
    ...update('Turn', TURN_STATE, moved),
    ...insert('Event', Object.values(Prisma.EventScalarFieldEnum), events),
    ...insert(
      'Call',
      ['id', 'machineId', 'sessionId', 'turnId', 'tool', 'args'],
      changes.flatMap((change) => change.calls),
    ),
    ...insert(
      'Drive',
      Object.values(Prisma.DriveScalarFieldEnum),
      changes.flatMap((change) => change.drives),
    ),
    ...insert(
      'Audit',
      ['author', 'action', 'sessionId', 'detail'],
      changes.flatMap((change) => change.audits),
    ),
    ...outboxSteps(changes, UNCHANGED),
    ...(released.length > 0
      ? [Prisma.sql`DELETE FROM "Binding" WHERE "sessionId" = ANY(${released}) AND ${UNCHANGED}`]
      : []),
  ];
}

/**
 * Writes everything in one statement, which is one round trip and one commit. Gives false, with nothing
 * written, when another replica has changed one of the sessions since it was read.
 */
export async function saveChanges(db: Database, changes: SessionChange[], rider?: Rider): Promise<boolean> {
  const stored = changes.map((change) => change.session).filter(({ version }) => version > 0);
  // A row that waited for its lock is checked again. Locking in the order of ids rules out a deadlock.
  const sessions = Prisma.sql`
    SELECT FROM "Session"
    WHERE id = ANY(${stored.map(({ id }) => id)})
      AND id || ' ' || version = ANY(${stored.map(({ id, version }) => `${id} ${version}`)})
    ORDER BY id FOR NO KEY UPDATE`;
  for (const { session } of changes) session.version++;

  const steps = [...stepsOf(changes), ...(rider?.steps ?? [])];
  const [saved] = await db.rows<{ ok: boolean }>(Prisma.sql`
    WITH unchanged AS (
      SELECT EXISTS (${rider?.guard ?? Prisma.sql`SELECT`})
        AND (SELECT count(*) FROM (${sessions}) held) = ${stored.length} AS ok)
    ${Prisma.join([Prisma.empty, ...steps.map((step, at) => Prisma.sql`${Prisma.raw(`step${at}`)} AS (${step})`)])}
    SELECT ok FROM unchanged`);
  return saved?.ok === true;
}
