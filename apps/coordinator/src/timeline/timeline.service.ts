import { Injectable } from '@nestjs/common';
import { Database } from '#db';
import type { EventQuery, TimelineEntry, TimelineEvent, User } from '#protocol';
import { requireAccess } from '../access/rules.js';
import { batched } from '../backing/batched.js';
import { SessionsService } from '../sessions/sessions.service.js';
import { readFollowing, type Cursor } from './follow-sql.js';

@Injectable()
export class TimelineService {
  private readonly following = batched((cursors: Cursor[]) => readFollowing(this.db, cursors));

  constructor(
    private readonly db: Database,
    private readonly sessions: SessionsService,
  ) {}

  /** What a follower gets next. Each read checks access, so a withdrawn grant ends the feed. */
  async next(user: User, cursor: Cursor): Promise<TimelineEntry[]> {
    const { session, entries } = await this.following(cursor);
    requireAccess(user, session, 'view');
    return entries;
  }

  async page(user: User, reference: string, { after, kind, limit }: EventQuery): Promise<TimelineEntry[]> {
    const session = await this.sessions.open(user, reference, 'view');
    const from = after ?? (kind ? 0 : session.lastSeq - limit);
    if (from >= session.lastSeq) return [];
    const rows = await this.db.event.findMany({
      where: {
        sessionId: session.id,
        seq: { gt: from },
        event: kind ? { path: ['kind'], equals: kind } : undefined,
      },
      orderBy: { seq: 'asc' },
      take: after === undefined && kind ? -limit : limit,
    });
    return rows.map(({ seq, at, event }) => ({ seq, at: at.toISOString(), event: event as TimelineEvent }));
  }
}
