import type { Row } from '#db';
import { HOLD_WORDS, paneHold, type HoldReason, type ReplySource, type Turn } from '#protocol';
import type { SessionRow } from '../sessions/session-row.js';

/** Worked out when read, so that it is as fresh as the session's status. */
function heldBy(turn: Row.Turn, session: SessionRow): HoldReason | null {
  if (turn.state !== 'queued' && turn.state !== 'dispatched') return null;
  if (session.machineId && !session.online) return 'offline';
  if (turn.state === 'queued') return paneHold(session) ?? 'busy';
  // The screen does not show this reason, so the worker is asked again at once.
  return turn.held === 'not-reading' ? turn.held : null;
}

export function presentTurn(turn: Row.Turn, session: SessionRow): Turn {
  const held = heldBy(turn, session);
  return {
    id: turn.id,
    sessionId: turn.sessionId,
    number: turn.number,
    state: turn.state,
    text: turn.text,
    command: turn.command,
    reply: turn.reply,
    replySource: turn.replySource as ReplySource | null,
    author: turn.author,
    held,
    reason: held === 'no-machine' ? session.detail : held ? HOLD_WORDS[held] : turn.reason,
    createdAt: turn.createdAt.toISOString(),
    expiresAt: turn.expiresAt?.toISOString() ?? null,
    deliveredAt: turn.deliveredAt?.toISOString() ?? null,
    endedAt: turn.endedAt?.toISOString() ?? null,
  };
}
