import { hasNoAgent, newId, type Need, type NotificationType } from '#protocol';
import { needOf } from '../inbox/need.js';
import { isInQueueRun } from '../sessions/run.js';
import type { SessionChange } from '../sessions/session-change.js';
import type { SessionRow } from '../sessions/session-row.js';
import type { Notification, Subject } from './notification.js';

/** Time for a person who is already looking to act, and for a state that is only passing to pass. */
const GRACE_MS = 3000;

/** Whoever sent a shorter turn is likely still watching it. */
const LONG_TURN_MS = 60_000;

/** It fits a lock screen, and leaves a push message well under its 4 kB. */
const BODY_CHARACTERS = 300;

const NEEDS: Record<Need, [type: NotificationType, headline: string]> = {
  choice: ['session.waiting', 'needs an answer'],
  unknown: ['session.waiting', 'shows an unknown screen'],
  draft: ['session.waiting', 'has a turn held'],
  mode: ['session.waiting', 'has a turn held'],
  limited: ['session.limited', 'has reached a usage limit'],
  exited: ['session.failed', 'has exited'],
  lost: ['session.failed', 'has lost its pane'],
  failed: ['session.failed', 'has an error'],
  handoff: ['session.failed', 'could not hand off its work'],
};

interface News {
  type: NotificationType;
  headline: string;
  body: string;
  subject: Subject;
}

/** A limit or a death also fails the turn, in either order, and that failure is no news of its own. */
function explainsTrouble({ status }: SessionRow): boolean {
  return status === 'limited' || hasNoAgent(status);
}

function needNews({ session, now }: SessionChange, isNewNeed: boolean): News | undefined {
  const { run, meta } = session;
  if (explainsTrouble(session)) run.toldTrouble = meta.trouble;
  else if (run.toldTrouble !== meta.trouble) run.toldTrouble = undefined;
  const found = needOf(session);
  if (!found) return undefined;
  const [type, headline] = NEEDS[found.need];
  const news = { type, headline, body: found.reason };
  if (found.need !== 'failed')
    return isNewNeed ? { ...news, subject: { kind: 'need', since: now.getTime() } } : undefined;

  // An error comes back as the need after each dialog, and is news only once.
  if (run.toldTrouble) return undefined;
  run.toldTrouble = found.reason;
  return { ...news, subject: { kind: 'trouble', trouble: found.reason } };
}

/** The request is in one change and the end in a later one, so the session remembers it in between. */
function noteStopAsked({ session, audits }: SessionChange): boolean {
  const isAsked = !!session.run.isStopAsked || audits.some(({ action }) => action === 'stop');
  session.run.isStopAsked = (isAsked && !!session.ending) || undefined;
  return isAsked;
}

function endNews({ session, entries }: SessionChange, isStopAsked: boolean): News | undefined {
  const { status, detail, meta, parentId } = session;
  if (status !== 'ended' || !entries.some(({ event }) => event.kind === 'end')) return undefined;
  const subject = { kind: 'end' } as const;
  if (meta.outcome === 'failed')
    return { type: 'session.failed', headline: 'has failed', body: detail ?? '', subject };
  // The agent that started a child is the one that waits for it.
  if (parentId) return undefined;
  if (meta.outcome === 'done') {
    const body = meta.pr ? `Pull request #${meta.pr.number}` : (meta.sessionName ?? '');
    return { type: 'session.finished', headline: 'has finished', body, subject };
  }
  if (isStopAsked) return undefined;
  return { type: 'session.stopped', headline: 'was stopped', body: detail ?? '', subject };
}

/** Whether the next move is a person's, and no other notification says so. */
function awaitsPrompt({ status, openTurns, autoFinish, need, activity, run }: SessionRow): boolean {
  return !hasNoAgent(status) && openTurns === 0 && !autoFinish && !need && !activity && !isInQueueRun(run);
}

function turnNews({ session, movedTurns, now }: SessionChange): News | undefined {
  const begun = [...movedTurns].findLast(({ state }) => state === 'done')?.deliveredAt;
  const tookMs = begun ? now.getTime() - begun.getTime() : 0;
  if (tookMs < LONG_TURN_MS || session.parentId || !awaitsPrompt(session)) return undefined;
  return {
    type: 'session.idle',
    headline: 'has replied',
    body: `The turn took ${Math.round(tookMs / 60_000)} min.`,
    subject: { kind: 'turn', lastTurn: session.lastTurn },
  };
}

function oneLine(text: string): string {
  const characters = Array.from(
    text
      .replace(/[\s\p{Cc}]+/gu, ' ')
      .trim()
      .toWellFormed(),
  );
  const isCut = characters.length > BODY_CHARACTERS;
  return (isCut ? [...characters.slice(0, BODY_CHARACTERS - 1), '…'] : characters).join('');
}

/** What people should hear of a change, if anything. A dialog that a rule or autopilot is answering is no need. */
export function notificationDue(change: SessionChange, isNewNeed: boolean): Notification | undefined {
  const isStopAsked = noteStopAsked(change);
  const news = needNews(change, isNewNeed) ?? endNews(change, isStopAsked) ?? turnNews(change);
  if (!news) return undefined;
  const { id, name, tool, ownerName, machineName, status, need, meta } = change.session;
  return {
    id: newId('notification'),
    type: news.type,
    at: change.now.toISOString(),
    title: `${name} ${news.headline}`,
    body: oneLine(news.body),
    subject: news.subject,
    session: {
      id,
      name,
      tool,
      owner: ownerName,
      machine: machineName,
      status,
      need,
      outcome: meta.outcome,
      branch: meta.branch ?? null,
      pr: meta.pr ?? null,
    },
  };
}

export function graceMs({ subject }: Notification): number {
  return subject.kind === 'end' ? 0 : GRACE_MS;
}

/** Asked before every attempt, so that nobody is called to something that has been dealt with. */
export function isOver({ subject }: Notification, session: SessionRow): boolean {
  switch (subject.kind) {
    case 'need':
      return session.needSince?.getTime() !== subject.since;
    case 'trouble':
      return session.meta.trouble !== subject.trouble || !!session.ending || explainsTrouble(session);
    case 'turn':
      return session.lastTurn !== subject.lastTurn || !awaitsPrompt(session);
    case 'end':
      return false;
  }
}
