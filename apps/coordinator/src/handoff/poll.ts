import type { Poll } from '../sessions/run.js';
import type { SessionChange } from '../sessions/session-change.js';

/** The first looks come sooner, for checks that take only seconds. */
const FIRST_GAP_MS = 1000;
const LONGEST_GAP_MS = 60_000;

export function newPoll({ now }: SessionChange, lastsMs: number): Poll {
  return { until: now.getTime() + lastsMs, nextAt: now.getTime() + FIRST_GAP_MS, looks: 0 };
}

export function pollState(
  { now }: SessionChange,
  { nextAt = Infinity, until }: Poll,
): 'waiting' | 'due' | 'over' {
  if (nextAt > now.getTime()) return 'waiting';
  return until < now.getTime() ? 'over' : 'due';
}

export function looking(poll: Poll, callId: string): void {
  Object.assign(poll, { callId, nextAt: undefined });
}

/** Sets the next look, and puts `news` on the timeline unless it is what was said last. */
export function lookAgain(change: SessionChange, poll: Poll, news?: string): void {
  const gap = Math.min(FIRST_GAP_MS * 2 ** ++poll.looks, LONGEST_GAP_MS);
  Object.assign(poll, { callId: undefined, nextAt: change.now.getTime() + gap });
  if (news && news !== poll.said) change.log((poll.said = news));
}
