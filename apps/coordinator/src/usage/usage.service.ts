import { Injectable } from '@nestjs/common';
import { Database, Prisma } from '#db';
import type { UsageQuery, UsageRow, User } from '#protocol';
import { viewableBy } from '../sessions/session-row.js';
import { SessionsService } from '../sessions/sessions.service.js';

const GROUPS: Record<UsageQuery['by'], { name: string; key: string }> = {
  session: { name: 's.name', key: 's.id' },
  user: { name: 'u.name', key: 'u.name' },
  project: { name: "coalesce(p.name, s.repo, '')", key: '1' },
  tool: { name: 's.tool', key: '1' },
  day: { name: `to_char(s."createdAt" AT TIME ZONE 'UTC' + zone.ahead, 'YYYY-MM-DD')`, key: '1' },
};

const SUMS = Prisma.raw(
  ['inputTokens', 'outputTokens', 'cacheReadTokens', 'cacheCreationTokens', 'turns', 'costUsd']
    .map((field) => `sum(used."${field}")::float8 AS "${field}"`)
    .join(', '),
);

@Injectable()
export class UsageService {
  constructor(
    private readonly db: Database,
    private readonly sessions: SessionsService,
  ) {}

  /** Of the sessions that the user may view, the dearest first. */
  async list(
    user: User,
    { by, session, since, until, utcOffset, offset, limit }: UsageQuery,
  ): Promise<UsageRow[]> {
    const one = session === undefined ? undefined : await this.sessions.open(user, session, 'view');
    const conditions = [
      Prisma.sql`s.meta ? 'usage'`,
      viewableBy(user),
      one && Prisma.sql`s.id = ${one.id}`,
      since && Prisma.sql`s."createdAt" >= ${new Date(since)}`,
      until && Prisma.sql`s."createdAt" < ${new Date(until)}`,
    ].filter((condition) => typeof condition === 'object');
    const key = Prisma.raw(GROUPS[by].key);

    const rows = await this.db.$queryRaw<(Omit<UsageRow, 'costUsd'> & { costUsd: number | null })[]>`
      SELECT ${Prisma.raw(GROUPS[by].name)} AS name, ${SUMS},
        count(*)::int AS sessions, (count(*) - count(used."costUsd"))::int AS unpriced
      FROM "Session" s JOIN "User" u ON u.id = s."ownerId" LEFT JOIN "Machine" m ON m.id = s."machineId"
        LEFT JOIN "Project" p ON p.repo = s.repo,
        make_interval(mins => ${utcOffset}::int) AS zone (ahead),
        jsonb_to_record(s.meta -> 'usage') AS used ("inputTokens" numeric, "outputTokens" numeric,
          "cacheReadTokens" numeric, "cacheCreationTokens" numeric, turns numeric, "costUsd" numeric)
      WHERE ${Prisma.join(conditions, ' AND ')} GROUP BY ${key}
      ORDER BY "costUsd" DESC NULLS LAST, "outputTokens" DESC, ${key} OFFSET ${offset} LIMIT ${limit}`;
    return rows.map((row) => ({ ...row, costUsd: row.costUsd ?? undefined }));
  }
}
