import type { Posted } from './post.js';

const MINUTE = 60_000;

/** The wait after each failed attempt. A notification that is older than their sum is of little use. */
const BACKOFF_MS = [2000, 10_000, MINUTE, 5 * MINUTE, 30 * MINUTE, 120 * MINUTE];

const LONGEST_RETRY_AFTER_MS = 60 * MINUTE;

/** Spreads out what failed together. */
const JITTER = 0.2;

/** How long to wait after this many attempts, or null to give up. `chance` is from 0 to 1. */
export function retryDelay(
  attempts: number,
  { status, retryAfterMs = 0 }: Posted,
  chance: number,
): number | null {
  const backoff = BACKOFF_MS[attempts - 1];
  if (backoff === undefined || status === 410) return null;
  return Math.round(
    Math.max(backoff * (1 + JITTER * chance), Math.min(retryAfterMs, LONGEST_RETRY_AFTER_MS)),
  );
}
