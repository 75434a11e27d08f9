import { Prisma, type Database } from '#db';
import { Need, SessionStatus } from '#protocol';
import { NOT_ENDED } from '../sessions/session-row.js';
import type { Family } from './family.js';

interface Group {
  key: string;
  count: number;
  /** The age of its oldest member, in seconds. */
  oldest: number;
}

const OPEN_TURN_STATES = ['queued', 'dispatched', 'delivered'];

function groups(db: Database, key: string, since: string, from: Prisma.Sql): Promise<Group[]> {
  return db.rows(Prisma.sql`
    SELECT ${Prisma.raw(key)}::text AS key, count(*)::int AS count,
      greatest(0, extract(epoch FROM now() - min(${Prisma.raw(since)})))::float8 AS oldest
    FROM ${from} GROUP BY 1`);
}

/** Each statement reads only open work, through an index, so stored history does not slow a scrape. */
export async function readWorkGauges(db: Database): Promise<Family[]> {
  // One at a time, so that a scrape takes a single connection from the prompts.
  const sessions = await groups(db, 'status', '"createdAt"', Prisma.sql`"Session" s WHERE ${NOT_ENDED}`);
  const needs = await groups(db, 'need', '"needSince"', Prisma.sql`"Session" WHERE "needSince" IS NOT NULL`);
  const turns = await groups(
    db,
    'state',
    '"createdAt"',
    Prisma.sql`"Turn" WHERE state IN ('queued', 'dispatched', 'delivered')`,
  );
  const [calls] = await db.rows<{ count: number }>(Prisma.sql`
    SELECT count(*)::int AS count FROM "Call" WHERE "answeredAt" IS NULL AND (deadline IS NULL OR deadline > now())`);

  const find = (found: Group[], key: string): Omit<Group, 'key'> =>
    found.find((group) => group.key === key) ?? { count: 0, oldest: 0 };
  const by = (label: string, keys: string[], found: Group[], field: 'count' | 'oldest'): Family['values'] =>
    keys.map((key) => ({ labels: { [label]: key }, value: find(found, key)[field] }));
  const one = (value: number): Family['values'] => [{ labels: {}, value }];
  const gauge = (name: string, help: string, values: Family['values']): Family => ({
    name,
    help,
    type: 'gauge',
    values,
  });

  const statuses = SessionStatus.options.filter((status) => status !== 'ended');
  return [
    gauge('muster_sessions', 'Sessions that have not ended', by('status', statuses, sessions, 'count')),
    gauge(
      'muster_queued_session_oldest_seconds',
      'The age of the oldest session that waits for a machine',
      one(find(sessions, 'queued').oldest),
    ),
    gauge('muster_needs', 'Sessions that need a person', by('need', Need.options, needs, 'count')),
    gauge(
      'muster_need_oldest_seconds',
      'The longest that a session has needed a person, and still does',
      by('need', Need.options, needs, 'oldest'),
    ),
    gauge('muster_open_turns', 'Turns that have not ended', by('state', OPEN_TURN_STATES, turns, 'count')),
    gauge(
      'muster_open_turn_oldest_seconds',
      'The time since the oldest open turn was accepted',
      by('state', OPEN_TURN_STATES, turns, 'oldest'),
    ),
    gauge('muster_open_calls', 'Calls that no worker has answered yet', one(calls!.count)),
  ];
}
