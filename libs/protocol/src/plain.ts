// The part of the protocol that needs no zod, which would double the CLI's start-up time.
import type { Activity, SessionStatus } from './session.js';
import type { TurnState } from './turn.js';

export * from './audit-actions.js';
export * from './coverage.js';
export * from './one-at-a-time.js';
export * from './screen-text.js';
export * from './source-mapping.js';
export * from './written/decode.js';

export const MAX_PROMPT_BYTES = 1024 * 1024;

/** A prompt at its limit still fits when every character of it is escaped. */
export const MAX_BODY_BYTES = 8 * MAX_PROMPT_BYTES;

export const MAX_QUEUED_TURNS = 1000;
export const MAX_PAGE_SIZE = 1000;
export const MAX_WAIT_SECONDS = 3600;

/** A large checkout takes a while to read or to delete. */
export const GIT_SECONDS = 120;

export const DEFAULT_PORT = 7420;

/** The half of a browser's login that its page keeps. A WebSocket gives it as its second subprotocol. */
export const CSRF_HEADER = 'x-muster-csrf';

export function isTurnOver(state: TurnState): boolean {
  return state !== 'queued' && state !== 'dispatched' && state !== 'delivered';
}

interface Standing {
  status: SessionStatus;
  activity: Activity | null;
}

/** Whether the session goes no further until a person acts. */
export function needsPerson({ status, activity }: Standing): boolean {
  return !activity && (status === 'waiting' || status === 'limited' || status === 'unknown');
}

export function hasNoAgent(status: SessionStatus): boolean {
  return status === 'exited' || status === 'lost' || status === 'ended';
}

export function isLoopback(hostname: string): boolean {
  return /^(localhost|127(\.\d{1,3}){3}|\[::1\]|::1)$/i.test(hostname);
}

/** Whether nothing more happens in the session until someone acts. */
export function isSettled(session: Standing & { openTurns: number }): boolean {
  const { status, activity, openTurns } = session;
  if (activity) return false;
  return needsPerson(session) || hasNoAgent(status) || (status === 'idle' && openTurns === 0);
}
