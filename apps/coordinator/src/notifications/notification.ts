import type { NotificationType, NotifiedSession } from '#protocol';
import type { SessionRow } from '../sessions/session-row.js';

/** What a notification is about, which says how to tell later whether that is over. */
export type Subject =
  | { kind: 'need'; since: number }
  | { kind: 'trouble'; trouble: string }
  | { kind: 'turn'; lastTurn: number }
  | { kind: 'end' };

/** Worded when it comes due, so that every attempt says the same. */
export interface Notification {
  id: string;
  type: NotificationType;
  at: string;
  title: string;
  body: string;
  session: NotifiedSession;
  subject: Subject;
}

export function sessionPath({ id }: NotifiedSession): string {
  return `/sessions/${id}`;
}

/** The ids of the users whose browsers are told. An admin, who may see every session, is not told of each. */
export function audienceOf({ ownerId, grants }: Pick<SessionRow, 'ownerId' | 'grants'>): string[] {
  return [ownerId, ...Object.keys(grants).filter((id) => grants[id] !== 'none')];
}
