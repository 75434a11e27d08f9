import { parseResetTime, type Reading } from '#tools';

/** A usage limit that the screen shows. Its banner stays up after the limit has ended. */
export interface Limit {
  words: string;
  /** Worked out at first sight, since "resets 3pm" means another day once three o'clock has passed. */
  resetsAt: number | null;
}

const LOCAL_ZONE = Intl.DateTimeFormat().resolvedOptions().timeZone;

/** A banner that has not changed keeps its time. So does one that a strange frame or a dialog hides. */
export function trackLimit(before: Limit | null, reading: Reading, now: number): Limit | null {
  if (reading.status === 'idle' || reading.status === 'working') return null;
  if (reading.status !== 'limited') return before;
  const words = reading.limit ?? '';
  if (before?.words === words) return before;
  // A menu can give way to a banner about the same limit.
  return { words, resetsAt: before?.resetsAt ?? parseResetTime(words, now, LOCAL_ZONE) };
}

export function hasLapsed(limit: Limit | null, now: number): boolean {
  return now >= (limit?.resetsAt ?? Infinity);
}

/** Reads a banner over a working composer as idle. A menu still blocks the way. */
export function pastBanner(reading: Reading): Reading {
  return reading.status === 'limited' && reading.composer ? { ...reading, status: 'idle' } : reading;
}
