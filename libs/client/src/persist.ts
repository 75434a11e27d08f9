import { isPassing } from './errors.js';

/** How long a coordinator may take to restart. */
const OUTAGE_MS = 60_000;
const RETRY_MS = 250;

export interface PersistOptions {
  /** Asked after each failure. */
  givesUp?: () => boolean;
  /** Called once, when the first attempt finds the coordinator away. */
  onAway?: () => void;
}

/** A spell in which the coordinator is away. */
export class Outage {
  private since: number | undefined;

  constructor(private readonly options: PersistOptions) {}

  /** Resolves when it is time to try again, or throws the error where that is of no use. */
  async rideOut(error: unknown): Promise<void> {
    if (!isPassing(error) || this.options.givesUp?.()) throw error;
    if (this.since === undefined) this.options.onAway?.();
    this.since ??= performance.now();
    if (performance.now() - this.since > OUTAGE_MS) throw error;
    await new Promise((resolve) => setTimeout(resolve, RETRY_MS));
  }

  end(): void {
    this.since = undefined;
  }
}

/** Makes a request that is safe to repeat, again and again while the coordinator is away, for up to a minute. */
export async function persist<T>(attempt: () => Promise<T>, options: PersistOptions = {}): Promise<T> {
  const outage = new Outage(options);
  for (;;) {
    try {
      return await attempt();
    } catch (error) {
      await outage.rideOut(error);
    }
  }
}
