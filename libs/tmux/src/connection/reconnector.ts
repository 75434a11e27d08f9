import { setTimeout as delay } from 'node:timers/promises';
import { TmuxUnavailableError } from '../errors.js';
import type { Connection } from './connect.js';

/** A server that is on its way out refuses clients for a few milliseconds. */
const FIRST_RETRY_MS = 25;

/** Each attach carries a small risk of crashing tmux, so a lasting fault is not retried in a tight loop. */
const LONGEST_RETRY_MS = 2000;

/** Enough to outlast a server that is exiting. After that, the fault is one that the caller must hear of. */
const OPENING_ATTEMPTS = 5;

/** Keeps one connection alive, from the first success until it is stopped. */
export class Reconnector {
  /** The live connection, or the wait for the next. It rejects only for the first, or once stopped. */
  current: Promise<Connection>;
  private readonly stopping = new AbortController();
  private renewing = true;

  constructor(
    private readonly connect: (signal: AbortSignal) => Promise<Connection>,
    private readonly onReconnected: () => void,
  ) {
    this.current = this.establish(OPENING_ATTEMPTS);
  }

  /** Keeps the present connection, but lets it be the last. */
  stopRenewing(): void {
    this.renewing = false;
  }

  async stop(): Promise<void> {
    this.stopRenewing();
    this.stopping.abort();
    const connection = await this.current.catch(() => undefined);
    await connection?.ended;
  }

  private async establish(attempts: number): Promise<Connection> {
    const { signal } = this.stopping;
    for (let attempt = 1; !signal.aborted; attempt++) {
      try {
        const connection = await this.connect(signal);
        void connection.interrupted.then(() => this.renew(connection));
        return connection;
      } catch (error) {
        if (attempt >= attempts) throw error;
        const wait = Math.min(LONGEST_RETRY_MS, FIRST_RETRY_MS * 2 ** (attempt - 1));
        await delay(wait, undefined, { signal }).catch(() => undefined);
      }
    }
    throw new TmuxUnavailableError('The connection to tmux is closed');
  }

  private renew(previous: Connection): void {
    if (!this.renewing) return;
    this.current = previous.ended.then(() => this.establish(Infinity));
    this.current.then(
      () => this.renewing && this.onReconnected(),
      // Being stopped is news only to the commands that wait on `current`.
      () => undefined,
    );
  }
}
