import { setTimeout as sleep } from 'node:timers/promises';

const POLL_MS = 50;

export const LATE = Symbol('late');

/** What `work` gives, or `LATE`. The work itself goes on. */
export async function within<T>(ms: number, work: Promise<T>): Promise<T | typeof LATE> {
  let timer: NodeJS.Timeout | undefined;
  const late = new Promise<typeof LATE>((resolve) => (timer = setTimeout(resolve, ms, LATE)));
  return Promise.race([work, late]).finally(() => clearTimeout(timer));
}

/** Looks until `isDone` or for `ms`, at least once, and gives the last thing seen. */
export async function poll<T>(
  { ms, signal }: { ms: number; signal: AbortSignal },
  look: () => T | Promise<T>,
  isDone: (seen: T) => boolean,
): Promise<T> {
  const deadline = Date.now() + ms;
  for (;;) {
    const seen = await look();
    if (isDone(seen) || Date.now() >= deadline) return seen;
    await sleep(POLL_MS, undefined, { signal });
  }
}
