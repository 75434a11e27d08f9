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
      Prisma.sql`(${byUser(user.name)} OR ${viewableBy(user)})`,
      session && Prisma.sql`a."sessionId" = ${session.id}`,
      query.user && byUser(query.user),
      action && Prisma.sql`a.action = ${action}`,
      since && Prisma.sql`a.at >= ${new Date(since)}`,
      until && Prisma.sql`a.at < ${new Date(until)}`,
      before && Prisma.sql`a.id < ${before}`,
    ].filter((condition) => typeof condition === 'object');

    const rows = await this.db.$queryRaw<(Omit<AuditEntry, 'id' | 'at'> & { id: bigint; at: Date })[]>`
      SELECT a.id, a.at, a.author, a.action, a."sessionId", s.name AS session, a.detail
      FROM "Audit" a LEFT JOIN "Session" s ON s.id = a."sessionId" LEFT JOIN "Machine" m ON m.id = s."machineId"
      WHERE ${Prisma.join(conditions, ' AND ')} ORDER BY a.id DESC LIMIT ${limit}`;
    return rows.map((row) => ({ ...row, id: Number(row.id), at: row.at.toISOString() }));
  }
}
