import { Prisma, type Database } from '#db';
import type { SessionChange } from '../sessions/session-change.js';
import { graceMs } from './notification-rules.js';
import { audienceOf, type Notification } from './notification.js';
import { TIMEOUT_MS } from './post.js';

/** An attempt that has recorded nothing by then has died with its replica, and is made again. */
const CLAIM_MS = 3 * TIMEOUT_MS;

const KEPT_DAYS = 7;
const SWEPT_AT_ONCE = 500;

export type Outcome = 'sent' | 'dropped' | 'failed';

export interface Claimed {
  id: string;
  channel: 'webhook' | 'push';
  targetId: string;
  notification: Notification;
  /** This one included. */
  attempts: number;
}

export interface Waiting {
  id: string;
  attempts: number;
  dueAt: Date;
  delay: number;
}

/** By Postgres's clock, as every time here is, so that replicas need not agree on theirs. */
const WAITING = Prisma.sql`id, attempts, "dueAt", greatest(0, ceil(1000 * extract(epoch FROM "dueAt" - now())))::int AS delay`;

/** For the statement that stores these changes: a row for each target of each notification. */
export function outboxSteps(changes: SessionChange[], guard: Prisma.Sql): Prisma.Sql[] {
  const due = changes.flatMap(({ notification, session }) =>
    notification ? [{ notification, audience: audienceOf(session), grace: graceMs(notification) }] : [],
  );
  if (due.length === 0) return [];
  return [
    Prisma.sql`
      INSERT INTO "Outbox" (id, "notificationId", channel, "targetId", notification, "dueAt")
      SELECT concat(n.notification ->> 'id', '-', target.id), n.notification ->> 'id', target.channel, target.id,
        n.notification, now() + n.grace * interval '1 ms'
      FROM jsonb_to_recordset(${JSON.stringify(due)}::jsonb) n (notification jsonb, audience text[], grace int),
        LATERAL (
          SELECT 'webhook' AS channel, id FROM "Webhook" WHERE n.notification ->> 'type' = ANY(types)
          UNION ALL
          SELECT 'push', p.id FROM "PushSubscription" p JOIN "Token" t ON t.hash = p."tokenHash"
          WHERE t."userId" = ANY(n.audience)
        ) target
      WHERE ${guard}`,
  ];
}

export function waitingFor(db: Database, notificationId: string): Promise<Waiting[]> {
  return db.rows(Prisma.sql`
    SELECT ${WAITING} FROM "Outbox" WHERE "notificationId" = ${notificationId} AND "dueAt" IS NOT NULL`);
}

export function overdue(db: Database): Promise<Waiting[]> {
  return db.rows(Prisma.sql`
    SELECT ${WAITING} FROM "Outbox" WHERE "dueAt" <= now() ORDER BY attempts, "dueAt" LIMIT ${SWEPT_AT_ONCE}`);
}

/** Of all the jobs for a row, on any replica, only one gets it. */
export async function claim(db: Database, id: string): Promise<Claimed | undefined> {
  const [row] = await db.rows<Claimed>(Prisma.sql`
    UPDATE "Outbox" SET attempts = attempts + 1, "dueAt" = now() + ${CLAIM_MS} * interval '1 ms'
    WHERE id = ${id} AND "dueAt" <= now()
    RETURNING id, channel, "targetId", notification, attempts`);
  return row;
}

/** Gives nothing when the claim has run out and another attempt has begun. */
export function postpone(db: Database, { id, attempts }: Claimed, delayMs: number): Promise<Waiting[]> {
  return db.rows(Prisma.sql`
    UPDATE "Outbox" SET "dueAt" = now() + ${delayMs} * interval '1 ms'
    WHERE id = ${id} AND attempts = ${attempts} AND outcome IS NULL RETURNING ${WAITING}`);
}

export async function settle(db: Database, { id }: Claimed, outcome: Outcome): Promise<void> {
  await db.outbox.updateMany({ where: { id, outcome: null }, data: { outcome, dueAt: null } });
}

export async function prune(db: Database): Promise<void> {
  await db.$executeRaw`DELETE FROM "Outbox" WHERE "createdAt" < now() - ${KEPT_DAYS} * interval '1 day'`;
}
