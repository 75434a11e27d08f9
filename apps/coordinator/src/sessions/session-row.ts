import { Prisma, type Database, type Row } from '#db';
import type {
  AccessLevel,
  Activity,
  CallArgs,
  Choice,
  Mode,
  ModeReading,
  Need,
  PaneAddress,
  Session,
  TimelineEvent,
  User,
} from '#protocol';
import { clip, type Meta } from '#timeline';
import { accessOf } from '../access/rules.js';
import { needOf } from '../inbox/need.js';
import type { Wish } from '../machines/placement.js';
import { rulesOf, type Run } from './run.js';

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
  | 'grants'
  | 'mode'
  | 'modeTarget'
  | 'relaunches'
  | 'choice'
  | 'pane'
  | 'ending'
  | 'meta'
  | 'pending'
  | 'run'
  | 'activity'
  | 'need'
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
  run: Run;
  activity: Activity | null;
  need: Need | null;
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

/** The sessions `s`, on machines `m`, that a person may view. */
export function viewableBy({ id, role }: User): Prisma.Sql {
  return role === 'admin'
    ? Prisma.sql`true`
    : Prisma.sql`(${id} IN (s."ownerId", m."ownerId") OR s.grants ->> ${id} <> 'none')`;
}

/** No text that the user may not view is searched, or a match would give it away. */
export function matching(user: User, text: string): Prisma.Sql {
  const has = (fields: string): Prisma.Sql =>
    Prisma.sql`strpos(lower(concat_ws(' ', ${Prisma.raw(fields)})), lower(${text})) > 0`;
  const mayView = user.agent ? Prisma.sql`false` : viewableBy(user);
  return Prisma.sql`(${has('s.name, s.tool, m.name, u.name')}
    OR ${mayView} AND ${has("s.meta ->> 'sessionName', s.meta ->> 'branch', s.repo")})`;
}

export function headlineOf({ intent }: Meta): string | undefined {
  return intent && clip(intent.trim().split('\n', 1)[0]!, 72);
}

/** A tool's own dialog comes first, since the agent can take no answer while that shows. */
export function openChoice({ choice, run }: SessionRow): Choice | null {
  if (choice || !run.question) return choice;
  const { from: _, ...question } = run.question;
  return question;
}

/** Without `view` access, a person sees that the session exists and its status, and none of its text. */
export function presentSession(session: SessionRow, user: User): Session {
  const { meta, run } = session;
  const access = accessOf(user, session);
  const shown = <T>(value: T | null | undefined): T | null => (access === 'none' ? null : (value ?? null));
  return {
    id: session.id,
    name: session.name,
    label: shown(meta.sessionName),
    intent: shown(headlineOf(meta)),
    tool: session.tool,
    model: shown(meta.model),
    sessionLink: shown(meta.sessionLink),
    machine: session.machineName ?? session.pending?.machineName ?? null,
    machineId: session.machineId,
    offline: session.machineId !== null && !session.online,
    parentId: session.parentId,
    repo: shown(session.repo),
    owner: session.ownerName,
    access,
    status: session.status,
    detail: shown(session.detail),
    activity: session.activity,
    need: shown(session.need),
    reason: shown(needOf(session)?.reason),
    needSince: shown(session.needSince?.toISOString()),
    outcome: meta.outcome,
    mode: session.mode,
    modeTarget: session.modeTarget,
    resetsAt: session.resetsAt,
    screen: shown(session.screen),
    adopted: session.adopted,
    background: shown(session.background),
    choice: shown(openChoice(session)),
    workspace: shown(meta.workspace),
    branch: shown(meta.branch),
    worktree: !!run.worktree && !meta.worktreeRemoved,
    armed: shown(meta.handoff),
    readyForMerge: !!meta.readyForMerge,
    handoff: shown(meta.handoffResult),
    pr: shown(meta.pr),
    preview: shown(meta.preview),
    browserUrl: shown(meta.browserUrl),
    browserStream: shown(meta.browserStream),
    usage: shown(meta.usage),
    budget: shown(run.budget),
    autopilot: !!run.autopilot,
    rules: shown(rulesOf(run)),
    pane: shown(session.pane),
    openTurns: session.openTurns,
    seq: session.lastSeq,
    createdAt: session.createdAt.toISOString(),
    updatedAt: meta.updatedAt ?? session.createdAt.toISOString(),
  };
}
