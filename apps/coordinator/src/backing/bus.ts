import { randomUUID } from 'node:crypto';
import { EventEmitter, setMaxListeners } from 'node:events';
import { Injectable, type OnModuleDestroy } from '@nestjs/common';
import type { Redis } from 'ioredis';
import { inBackground } from '#log';
import { RedisClient } from './redis-client.js';

const CHANNEL = 'muster:changes';

/** A replica can die between its commit and its notice. This bounds how long that delays a watcher. */
const BACKSTOP_MS = 5000;

export interface Patience {
  seconds: number;
  signal?: AbortSignal;
}

/**
 * Tells every replica that the row with some id has changed. A notice between replicas carries no data: the
 * watcher reads Postgres again, so a lost or repeated notice cannot show anything untrue.
 */
@Injectable()
export class Bus implements OnModuleDestroy {
  /** `changed` gives every id. `gap` says that notices from other replicas may have been missed. */
  readonly all = new EventEmitter<{ changed: [id: string]; gap: [] }>().setMaxListeners(0);

  private readonly byId = new EventEmitter().setMaxListeners(0);
  private readonly closing = new AbortController();
  private readonly replica = randomUUID();
  private readonly subscriber: Redis;
  private readonly backstop = setInterval(() => this.wakeAll(), BACKSTOP_MS);

  constructor(private readonly redis: RedisClient) {
    setMaxListeners(0, this.closing.signal);
    this.subscriber = redis.duplicate({ autoResubscribe: false });
    // The main connection reports the same outage.
    this.subscriber.on('error', () => undefined);
    this.subscriber.on('ready', () => inBackground('subscribe to changes', this.subscribe()));
    this.subscriber.on('message', (_channel, message) => {
      const [sender, ...ids] = message.split(' ');
      if (sender !== this.replica) this.deliver(ids);
    });
  }

  /** `news` has what was written for each id. It lets a watcher on this replica skip the read. */
  publish(ids: string[], news: unknown[] = []): void {
    if (ids.length === 0) return;
    this.deliver(ids, news);
    if (!this.redis.isReady) return;
    inBackground('announce a change', this.redis.publish(CHANNEL, [this.replica, ...ids].join(' ')));
  }

  /** Calls `wake` whenever the row may have changed, until the returned function is called. */
  watch(id: string, wake: (news?: unknown) => void): () => void {
    this.byId.on(id, wake);
    return () => this.byId.off(id, wake);
  }

  /** Reads until the value is what the caller waits for, or patience ends. Gives the last value read. */
  async until<T>(
    id: string,
    read: (news?: unknown) => Promise<T> | T,
    isDone: (value: T) => boolean,
    patience: Patience,
  ): Promise<T> {
    const signals = [this.closing.signal, ...(patience.signal ? [patience.signal] : [])];
    let over = patience.seconds === 0 || signals.some((signal) => signal.aborted);
    let wake = (): void => undefined;
    let heard: unknown[] = [];
    const giveUp = (): void => {
      over = true;
      wake();
    };
    const unwatch = this.watch(id, (news) => {
      heard.push(news);
      wake();
    });
    const timer = setTimeout(giveUp, patience.seconds * 1000);
    for (const signal of signals) signal.addEventListener('abort', giveUp);
    try {
      for (;;) {
        // Armed before the read, so that a change during the read is not missed.
        const changed = new Promise<void>((resolve) => (wake = resolve));
        const news = heard.length === 1 ? heard[0] : undefined;
        heard = [];
        const value = await read(news);
        if (over || isDone(value)) return value;
        await changed;
      }
    } finally {
      unwatch();
      clearTimeout(timer);
      for (const signal of signals) signal.removeEventListener('abort', giveUp);
    }
  }

  onModuleDestroy(): void {
    this.closing.abort();
    clearInterval(this.backstop);
    this.subscriber.disconnect();
  }

  private async subscribe(): Promise<void> {
    await this.subscriber.subscribe(CHANNEL);
    this.wakeAll();
    this.all.emit('gap');
  }

  private deliver(ids: string[], news: unknown[] = []): void {
    for (const [at, id] of ids.entries()) {
      this.byId.emit(id, news[at]);
      this.all.emit('changed', id);
    }
  }

  private wakeAll(): void {
    for (const id of this.byId.eventNames()) this.byId.emit(id);
  }
}
