import { setTimeout as sleep } from 'node:timers/promises';
import { isPassing } from '#client';
import { note } from './output/print.js';

/** One held request lasts at most this long, which is within the idle limit of common proxies. */
const HOLD_SECONDS = 25;

/** How long a wait rides out a coordinator that is restarting. */
const OUTAGE_MS = 60_000;
const RETRY_MS = 250;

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

  /** Makes a request that is safe to repeat, again and again while the coordinator is away. */
  async persist<T>(attempt: () => Promise<T>, signal?: AbortSignal): Promise<T> {
    for (let awaySince: number | undefined; ; await sleep(RETRY_MS)) {
      try {
        return await attempt();
      } catch (error) {
        if (!isPassing(error) || signal?.aborted || this.isOver) throw error;
        if (awaySince === undefined) note('The coordinator is not answering; trying again.');
        awaySince ??= performance.now();
        if (performance.now() - awaySince > OUTAGE_MS) throw error;
      }
    }
  }
}
