import { Prisma, type Database, type Row } from '#db';
import type { AccessLevel, Applied, Closure, Drive, DriveResult, Ignored, User } from '#protocol';
import { hasAccess } from '../access/rules.js';

export interface DriveRow extends Omit<Row.Drive, 'spec' | 'closure' | 'applied' | 'ignored' | 'result'> {
  closure: Closure | null;
  applied: Applied | null;
  ignored: Ignored[];
  result: DriveResult | null;
  machineName: string;
  machineOwnerId: string;
  session: {
    id: string;
    name: string;
    ownerId: string;
    parentId: string | null;
    grants: Record<string, AccessLevel>;
  } | null;
}

const COLUMNS = Prisma.raw(
  Object.values(Prisma.DriveScalarFieldEnum)
    .filter((column) => column !== 'spec')
    .map((column) => `d."${column}"`)
    .join(', '),
);

/** `clauses` follows the joins, and calls the drive `d`, its machine `m` and its session `s`. */
export function readDrives(db: Database, clauses: Prisma.Sql): Promise<DriveRow[]> {
  return db.rows(Prisma.sql`
    SELECT ${COLUMNS}, m.name AS "machineName", m."ownerId" AS "machineOwnerId", CASE WHEN s.id IS NOT NULL THEN
      json_build_object('id', s.id, 'name', s.name, 'ownerId', s."ownerId", 'parentId', s."parentId", 'grants', s.grants)
      END AS session
    FROM "Drive" d JOIN "Machine" m ON m.id = d."machineId" LEFT JOIN "Session" s ON s.id = d."sessionId"
    ${clauses}`);
}

/** A drive of a session goes by that session's access. An agent controls those that it started or acts in. */
export function mayUse(user: User, drive: DriveRow, needed: 'view' | 'control'): boolean {
  const { session, machineOwnerId, ownerId, starterId, driverId } = drive;
  if (user.agent && [starterId, driverId].includes(user.agent.sessionId)) return true;
  if (session) return hasAccess(user, { ...session, machineOwnerId }, needed);
  return hasAccess(
    user,
    { id: drive.id, name: drive.id, ownerId, machineOwnerId, parentId: null, grants: {} },
    needed,
  );
}

/** The same for `view`, as a condition. */
export function viewableDrives({ id, role, agent }: User): Prisma.Sql {
  if (agent) return Prisma.sql`${agent.sessionId} IN (d."starterId", d."driverId", s.id, s."parentId")`;
  if (role === 'admin') return Prisma.sql`true`;
  return Prisma.sql`(${id} IN (coalesce(s."ownerId", d."ownerId"), m."ownerId") OR s.grants ->> ${id} <> 'none')`;
}

export function presentDrive(drive: DriveRow, user: User): Drive {
  const { id, goal, state, result, applied, ignored, record, takesCalls, author, sessionId, driverId } =
    drive;
  return {
    id,
    goal,
    state,
    verdict: result?.verdict ?? null,
    ok: result?.ok ?? null,
    summary: result?.summary ?? null,
    applied,
    ignored,
    url: result?.url ?? applied?.url ?? drive.appUrl,
    record,
    filmed: !!result?.filmed,
    takesCalls,
    machine: drive.machineName,
    author,
    sessionId,
    driverId,
    mayControl: mayUse(user, drive, 'control'),
    createdAt: drive.createdAt.toISOString(),
    endedAt: drive.endedAt?.toISOString() ?? null,
  };
}
