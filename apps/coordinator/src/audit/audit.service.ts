import { Injectable } from '@nestjs/common';
import { Database, Prisma } from '#db';
import type { AuditEntry, AuditQuery, User } from '#protocol';
import { viewableBy } from '../sessions/session-row.js';
import { SessionsService } from '../sessions/sessions.service.js';

function byUser(name: string): Prisma.Sql {
  return Prisma.sql`split_part(a.author, '/', 1) = ${name}`;
}

@Injectable()
export class AuditService {
  constructor(
    private readonly db: Database,
    private readonly sessions: SessionsService,
  ) {}

  /** An admin reads all of it. Others read what they did, and what was done in sessions that they may view. */
  async list(user: User, query: AuditQuery): Promise<AuditEntry[]> {
    const { action, since, until, before, limit } = query;
    const session =
      query.session === undefined ? undefined : await this.sessions.open(user, query.session, 'view');
    const conditions = [
      session && Prisma.sql`a."sessionId" = ${session.id}`,
      query.user && byUser(query.user),
      action && Prisma.sql`a.action = ${action}`,
      since && Prisma.sql`a.at >= ${new Date(since)}`,
      until && Prisma.sql`a.at < ${new Date(until)}`,
      before && Prisma.sql`a.id < ${before}`,
    ].filter((condition) => typeof condition === 'object');
    const latest = (among: Prisma.Sql): Prisma.Sql => Prisma.sql`
      (SELECT * FROM "Audit" a WHERE ${Prisma.join([among, ...conditions], ' AND ')} ORDER BY a.id DESC LIMIT ${limit})`;
    // Each part has an index of its own, so a member's page never walks the whole team's log.
    const readable =
      session || user.role === 'admin'
        ? latest(Prisma.sql`true`)
        : Prisma.sql`(${latest(byUser(user.name))} UNION
            SELECT a.* FROM "Session" s LEFT JOIN "Machine" m ON m.id = s."machineId",
              LATERAL ${latest(Prisma.sql`a."sessionId" = s.id`)} a
            WHERE ${viewableBy(user)})`;

    const rows = await this.db.$queryRaw<(Omit<AuditEntry, 'id' | 'at'> & { id: bigint; at: Date })[]>`
      SELECT a.id, a.at, a.author, a.action, a."sessionId", s.name AS session, a.detail
      FROM ${readable} a LEFT JOIN "Session" s ON s.id = a."sessionId" ORDER BY a.id DESC LIMIT ${limit}`;
    return rows.map((row) => ({ ...row, id: Number(row.id), at: row.at.toISOString() }));
  }
}
