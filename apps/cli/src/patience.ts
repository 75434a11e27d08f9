import { persist } from '#client';
import { note } from './output/print.js';

/** One held request lasts at most this long, which is within the idle limit of common proxies. */
const HOLD_SECONDS = 25;

/** A wait that is held no longer than this can say what it is waiting for as that changes. */
export const STEP_SECONDS = 3;

export function noteAway(): void {
  note('The coordinator is not answering; trying again.');
}

/** The time that a waiting command has left. */
export class Patience {
  private readonly deadline: number;

  constructor(readonly timeout: number | undefined) {
    this.deadline = performance.now() + (timeout ?? Infinity) * 1000;
  }

  get isOver(): boolean {
    return performance.now() >= this.deadline;
  }

  /** The `wait` for the next request. */
  seconds(most: number = HOLD_SECONDS): number {
    return Math.max(0, Math.min(most, Math.ceil(this.deadline - performance.now()) / 1000));
  }

  /** Repeats a request while the coordinator is away, and there is time left. */
  persist<T>(attempt: () => Promise<T>, signal?: AbortSignal): Promise<T> {
    return persist(attempt, { givesUp: () => !!signal?.aborted || this.isOver, onAway: noteAway });
  }
}
