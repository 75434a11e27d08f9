import { useSyncExternalStore } from 'react';

/** However fast the news comes, the page is drawn no more often than this. */
const LEAST_GAP_MS = 40;

/** A value from outside React. `read` builds it, once for each batch of changes. */
export class Store<T> {
  private readonly listeners = new Set<() => void>();
  private value: T | undefined;
  private timer: number | undefined;
  private isStale = false;

  constructor(private readonly read: () => T) {}

  readonly get = (): T => (this.value ??= this.read());

  readonly subscribe = (listener: () => void): (() => void) => {
    this.listeners.add(listener);
    return () => this.listeners.delete(listener);
  };

  /** The first change after a quiet spell shows at once. */
  changed(): void {
    this.isStale = this.timer !== undefined;
    if (this.isStale) return;
    this.timer = window.setTimeout(() => {
      this.timer = undefined;
      if (this.isStale) this.changed();
    }, LEAST_GAP_MS);
    this.value = undefined;
    for (const listener of this.listeners) listener();
  }
}

export function useStore<T>(store: Store<T>): T {
  return useSyncExternalStore(store.subscribe, store.get);
}
