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

export function pause(): Promise<void> {
  return new Promise((resolve) => setTimeout(resolve, RETRY_MS));
}

/** Makes a request that is safe to repeat, again and again while the coordinator is away, for up to a minute. */
export async function persist<T>(
  attempt: () => Promise<T>,
  { givesUp, onAway }: PersistOptions = {},
): Promise<T> {
  for (let awaySince: number | undefined; ; await pause()) {
    try {
      return await attempt();
    } catch (error) {
      if (!isPassing(error) || givesUp?.()) throw error;
      if (awaySince === undefined) onAway?.();
      awaySince ??= performance.now();
      if (performance.now() - awaySince > OUTAGE_MS) throw error;
    }
  }
}
