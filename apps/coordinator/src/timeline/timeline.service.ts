import { Injectable } from '@nestjs/common';
import { Database } from '#db';
import type { EventQuery, TimelineEntry, TimelineEvent, User } from '#protocol';
import { SessionsService } from '../sessions/sessions.service.js';

@Injectable()
export class TimelineService {
  constructor(
    private readonly db: Database,
    private readonly sessions: SessionsService,
  ) {}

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
