import { once } from 'node:events';

/** git takes locks of its own, and fails instead of waiting for them. So work on one repository takes turns. */
export class Lines {
  private readonly last = new Map<string, Promise<unknown>>();

  /** An abort gives up the place in line at once. */
  run<T>(key: string, work: () => Promise<T>, signal?: AbortSignal): Promise<T> {
    const before = Promise.allSettled([this.last.get(key)]);
    const mine = Promise.race([before, ...(signal ? [once(signal, 'abort')] : [])]).then(() => {
      signal?.throwIfAborted();
      return work();
    });
    this.last.set(
      key,
      Promise.allSettled([before, mine]).then(() => undefined),
    );
    return mine;
  }
}
