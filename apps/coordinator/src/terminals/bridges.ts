import { Injectable, type OnModuleDestroy } from '@nestjs/common';
import type { Redis } from 'ioredis';
import type { WebSocket } from 'ws';
import { RedisClient } from '../backing/redis-client.js';

/** Each end speaks this often, to find out that nobody listens, as when the other end's replica has died. */
const HEARTBEAT_MS = 2000;

const HEARTBEAT = '';
const GOODBYE = 'bye';

/** Joins a person's socket to a worker's through Redis, since the two may be on different replicas. Nothing is stored. */
@Injectable()
export class Bridges implements OnModuleDestroy {
  private readonly listeners = new Map<string, (message: string) => void>();
  private subscriber: Redis | undefined;

  constructor(private readonly redis: RedisClient) {}

  /** `name` holds the machine's id, so that no other machine can join. Gives the function that sends. */
  async join(
    socket: WebSocket,
    name: string,
    end: 'person' | 'pane',
    onMessage: (message: string) => void,
  ): Promise<(message: string) => void> {
    const channelOf = (listener: string): string => `muster:terminal:${name}:${listener}`;
    const own = channelOf(end);
    const send = (message: string): void => {
      this.redis.publish(channelOf(end === 'person' ? 'pane' : 'person'), message).then(
        (listeners) => listeners === 0 && socket.close(),
        () => socket.close(),
      );
    };

    const subscriber = (this.subscriber ??= this.connect());
    let heartbeat: NodeJS.Timeout | undefined;
    const leave = (): void => {
      clearInterval(heartbeat);
      this.listeners.delete(own);
      subscriber.unsubscribe(own).catch(() => undefined);
      send(GOODBYE);
    };
    this.listeners.set(own, (message) => {
      // The other end is known to be there only once it has spoken.
      heartbeat ??= setInterval(() => send(HEARTBEAT), HEARTBEAT_MS);
      if (message === GOODBYE) socket.close();
      else if (message !== HEARTBEAT) onMessage(message);
    });
    if (socket.readyState === socket.CLOSED) {
      leave();
      return send;
    }
    socket.once('close', leave);
    await subscriber.subscribe(own);
    return send;
  }

  onModuleDestroy(): void {
    this.subscriber?.disconnect();
  }

  private connect(): Redis {
    const subscriber = this.redis.duplicate();
    // The main connection reports the same outage.
    subscriber.on('error', () => undefined);
    return subscriber.on('message', (channel, message) => this.listeners.get(channel)?.(message));
  }
}
