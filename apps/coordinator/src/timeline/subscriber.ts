import type { WebSocket } from 'ws';
import { Refusal, type StreamMessage, type User } from '#protocol';
import { toProblem } from '../http/problem.js';
import { CLOSE_TRY_LATER } from '../http/socket-message.js';

const MAX_FEEDS = 200;

/** One client of `/v1/stream`, and the feeds that it has asked for. */
export class Subscriber {
  private readonly feeds = new Map<string, () => void>();

  constructor(
    private readonly socket: WebSocket,
    readonly user: User,
  ) {
    socket.on('close', () => [...this.feeds.keys()].forEach((name) => this.drop(name)));
  }

  /** Resolves when the network has taken the messages, so a slow client slows only its own feeds. */
  async send(messages: StreamMessage[]): Promise<void> {
    await Promise.all(
      messages.map((message) => new Promise((sent) => this.socket.send(JSON.stringify(message), sent))),
    );
  }

  /**
   * Runs `pump` now and after each wake-up, never twice at once. It returns true while it has more to send.
   * `watch` starts the wake-ups, and returns what ends them. A feed replaces an earlier one of its name.
   */
  feed(name: string, watch: (wake: () => void) => () => void, pump: () => Promise<boolean>): void {
    this.drop(name);
    if (this.socket.readyState !== this.socket.OPEN) return;
    if (this.feeds.size >= MAX_FEEDS) {
      throw new Refusal(
        'E_TOO_MANY',
        `One stream follows at most ${MAX_FEEDS} sessions.`,
        'Unfollow some first.',
      );
    }

    let due = false;
    let running = false;
    const run = async (): Promise<void> => {
      running = true;
      while (due && this.feeds.get(name) === stop) {
        due = false;
        due = (await pump()) || due;
      }
      running = false;
    };
    const wake = (): void => {
      due = true;
      if (!running) run().catch((error: unknown) => this.fail(name, error));
    };
    const stop = watch(wake);
    this.feeds.set(name, stop);
    wake();
  }

  drop(name: string): void {
    this.feeds.get(name)?.();
    this.feeds.delete(name);
  }

  /** A refusal ends one feed. After any other fault the client reconnects and resumes. */
  private fail(name: string, error: unknown): void {
    this.drop(name);
    const problem = toProblem(error);
    if (problem.status >= 500) this.socket.close(CLOSE_TRY_LATER);
    else void this.send([{ event: 'problem', data: problem }]);
  }
}
