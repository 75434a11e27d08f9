import { Prisma, type Database, type Row } from '#db';
import type {
  AccessLevel,
  CallArgs,
  Choice,
  Mode,
  ModeReading,
  PaneAddress,
  Session,
  TimelineEvent,
  User,
} from '#protocol';
import type { Meta } from '#timeline';
import { hasAccess } from '../access/rules.js';
import type { Wish } from '../machines/placement.js';

export type EndEvent = Extract<TimelineEvent, { kind: 'end' }>;

/** What a queued session waits with. */
export interface Pending {
  wish: Wish;
  machineName?: string;
  start: Omit<CallArgs<'pane.start'>, 'sessionId'>;
}

/** A session, with what is needed of its machine and owner. */
export interface SessionRow extends Omit<
  Row.Session,
  'grants' | 'mode' | 'modeTarget' | 'relaunches' | 'choice' | 'pane' | 'ending' | 'meta' | 'pending'
> {
  grants: Record<string, AccessLevel>;
  mode: ModeReading;
  modeTarget: Mode | null;
  relaunches: number[] | null;
  choice: Choice | null;
  pane: PaneAddress | null;
  ending: EndEvent | null;
  meta: Meta;
  pending: Pending | null;
  ownerName: string;
  machineName: string | null;
  machineOwnerId: string | null;
  online: boolean;
}

/** By name, since a prepared `s.*` breaks when a newer replica adds a column. */
const COLUMNS = Prisma.raw(
  Object.values(Prisma.SessionScalarFieldEnum)
    .map((column) => `s."${column}"`)
    .join(', '),
);

/** `clauses` follows the joins, and calls the session `s`. `more` adds columns, each after a comma. */
export function readSessions<More = unknown>(
  db: Database,
  clauses: Prisma.Sql,
  more: Prisma.Sql = Prisma.empty,
): Promise<(SessionRow & More)[]> {
  return db.rows(Prisma.sql`
    SELECT ${COLUMNS}, u.name AS "ownerName", m.name AS "machineName", m."ownerId" AS "machineOwnerId",
      coalesce(m."leaseUntil" > now(), false) AS online ${more}
    FROM "Session" s LEFT JOIN "Machine" m ON m.id = s."machineId" JOIN "User" u ON u.id = s."ownerId"
    ${clauses}`);
}

/** `ended` is the enum's last value, and a range can use the index where `<>` cannot. */
export const NOT_ENDED = Prisma.sql`s.status < 'ended'`;

/** Without `view` access, a person sees that the session exists and its status, and none of its text. */
export function presentSession(session: SessionRow, user: User): Session {
  const shown = <T>(value: T | null | undefined): T | null =>
    hasAccess(user, session, 'view') ? (value ?? null) : null;
  return {
    id: session.id,
    name: session.name,
    tool: session.tool,
    machine: session.machineName ?? session.pending?.machineName ?? null,
    machineId: session.machineId,
    offline: session.machineId !== null && !session.online,
    parentId: session.parentId,
    repo: shown(session.repo),
    owner: session.ownerName,
    status: session.status,
    detail: shown(session.detail),
    outcome: session.meta.outcome,
    mode: session.mode,
    modeTarget: session.modeTarget,
    resetsAt: session.resetsAt,
    screen: shown(session.screen),
    adopted: session.adopted,
    background: shown(session.background),
    choice: shown(session.choice),
    workspace: shown(session.meta.workspace),
    branch: shown(session.meta.branch),
    pane: shown(session.pane),
    openTurns: session.openTurns,
    seq: session.lastSeq,
    createdAt: session.createdAt.toISOString(),
    updatedAt: session.meta.updatedAt ?? session.createdAt.toISOString(),
  };
}
