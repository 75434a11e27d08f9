import { Injectable } from '@nestjs/common';
import { Database, Prisma } from '#db';
import type { Session, User } from '#protocol';
import { presentSession, readSessions, viewableBy } from '../sessions/session-row.js';

@Injectable()
export class InboxService {
  constructor(private readonly db: Database) {}

  /** The longest wait first. */
  async list(user: User): Promise<Session[]> {
    const clauses = Prisma.sql`WHERE s."needSince" IS NOT NULL AND ${viewableBy(user)} ORDER BY s."needSince"`;
    return (await readSessions(this.db, clauses)).map((session) => presentSession(session, user));
  }
}
