import { Injectable } from '@nestjs/common';
import { Database, Prisma } from '#db';
import { HOLD_WORDS, type InboxItem, type User } from '#protocol';
import { hasAccess } from '../access/rules.js';
import {
  NOT_ENDED,
  openChoice,
  presentSession,
  readSessions,
  type SessionRow,
} from '../sessions/session-row.js';

function needOf(session: SessionRow): Pick<InboxItem, 'need' | 'reason'> | null {
  const { status, detail, draft, openTurns, meta, activity } = session;
  const choice = openChoice(session);
  if (activity) return null;
  if (choice) return { need: 'choice', reason: choice.title };
  if (status === 'unknown' || status === 'limited')
    return { need: status, reason: detail ?? HOLD_WORDS[status] };
  if (status === 'exited' || status === 'lost') return { need: status, reason: detail ?? status };
  if (status === 'idle' && draft && openTurns > 0)
    return { need: 'draft', reason: `a turn is held: ${HOLD_WORDS.draft}` };
  if (status === 'idle' && session.modeTarget && openTurns > 0)
    return { need: 'mode', reason: `a turn is held: ${HOLD_WORDS.mode}` };
  return meta.trouble ? { need: 'failed', reason: meta.trouble } : null;
}

@Injectable()
export class InboxService {
  constructor(private readonly db: Database) {}

  async list(user: User): Promise<InboxItem[]> {
    const sessions = await readSessions(
      this.db,
      Prisma.sql`
        WHERE ${NOT_ENDED} AND (s.status >= 'waiting' OR s.draft OR s."modeTarget" IS NOT NULL OR s.meta ? 'trouble')
        ORDER BY s.meta ->> 'updatedAt'`,
    );
    return sessions.flatMap((session) => {
      const need = hasAccess(user, session, 'view') ? needOf(session) : null;
      return need ? { ...presentSession(session, user), ...need } : [];
    });
  }
}
