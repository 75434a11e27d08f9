import { once } from 'node:events';
import { Redis } from 'ioredis';
import { log } from '#log';

const RECONNECT_MS = 200;

/** A command that Redis has not answered by then is given up. Postgres can rebuild whatever it was. */
const COMMAND_TIMEOUT_MS = 5000;

export class RedisClient extends Redis {
  /** Resolves after the first try, good or bad: the coordinator takes turns even while Redis is away. */
  static async open(url: string): Promise<RedisClient> {
    const redis = new RedisClient(url, {
      retryStrategy: () => RECONNECT_MS,
      maxRetriesPerRequest: 0,
      commandTimeout: COMMAND_TIMEOUT_MS,
    });
    let reported = false;
    redis.on('ready', () => (reported = false));
    redis.on('error', (err) => {
      if (!reported) log.error({ err }, 'cannot reach Redis at REDIS_URL; trying again');
      reported = true;
    });
    await once(redis, 'ready').catch(() => undefined);
    return redis;
  }

  get isReady(): boolean {
    return this.status === 'ready';
  }
}
