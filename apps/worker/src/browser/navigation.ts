import { setTimeout as sleep } from 'node:timers/promises';
import { Fault, firstLine } from './fault.js';
import { blocked, isAllowed } from './guards/origins.js';
import type { Connection } from './targets/connection.js';
import { poll } from './timing.js';

/** Long enough for a handler to have begun a navigation or opened a dialog. */
const WAKE_MS = 60;

/** A page that is slow to finish loading can still be used. */
const LOAD_MS = 5000;

/** Where the tab is, and where it is going. */
export class Navigation {
  /** The address at which the last action began, unless a step has opened another since. */
  actedAt?: string;

  private isLoading = false;
  private popupsAwaited = 0;

  constructor(
    private readonly connection: Connection,
    private readonly origins: string[],
  ) {
    const { cdp, tabId } = connection;
    const set = (isLoading: boolean) => (event: { frameId: string }) => {
      if (event.frameId === tabId) this.isLoading = isLoading;
    };
    cdp.on('Page.frameStartedLoading', set(true));
    cdp.on('Page.frameStoppedLoading', set(false));
    cdp.on('Page.windowOpen', ({ url }) => /^https?:/.test(url) && (this.popupsAwaited += 1));
  }

  onPopup(): void {
    this.popupsAwaited = 0;
  }

  /** Gives the status of the answer. */
  async open(address: string, timeout: number): Promise<number | undefined> {
    const { page } = this.connection;
    const base = isAllowed(page.url(), this.origins) ? page.url() : this.origins[0];
    const url = URL.parse(address, base)?.href;
    if (!url) throw new Fault('invalid_args', 'That is no address.');
    if (!isAllowed(url, this.origins)) throw blocked(url, this.origins);
    return this.arrive(page.goto(url, { waitUntil: 'domcontentloaded', timeout }));
  }

  reload(timeout: number): Promise<number | undefined> {
    return this.arrive(this.connection.page.reload({ waitUntil: 'domcontentloaded', timeout }));
  }

  /** Waits out a navigation that an action has begun. */
  async settle(signal: AbortSignal): Promise<void> {
    await sleep(WAKE_MS, undefined, { signal });
    await poll(
      { ms: LOAD_MS, signal },
      () => this.isLoading || this.popupsAwaited > 0,
      (isBusy) => !isBusy,
    );
    this.popupsAwaited = 0;
  }

  private async arrive(going: Promise<{ status(): number } | null>): Promise<number | undefined> {
    this.actedAt = undefined;
    try {
      return (await going)?.status();
    } catch (error) {
      const isLate = (error as Error).name === 'TimeoutError';
      if (isLate) await this.connection.cdp.send('Page.stopLoading');
      // Chromium's error page is yet to come, and would cut the next navigation short.
      else await this.settle(new AbortController().signal);
      throw new Fault(isLate ? 'timeout' : 'action_failed', `The page did not load: ${firstLine(error)}`);
    }
  }
}
