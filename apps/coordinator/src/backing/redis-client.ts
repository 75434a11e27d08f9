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
    // The first try's error is judged below.
    let reported = true;
    redis.on('ready', () => (reported = false));
    redis.on('error', (err) => {
      if (!reported) log.error({ err }, 'cannot reach Redis at REDIS_URL; trying again');
      reported = true;
    });
    const fault = await once(redis, 'ready').then(
      () => redis.unsafety(),
      ({ message }: Error) =>
        /NOAUTH|WRONGPASS/.test(message) ? 'Redis refuses the password in REDIS_URL' : null,
    );
    reported = false;
    if (!fault) return redis;
    redis.disconnect();
    throw new Error(`${fault}.`);
  }

  /** Why no worker may be relayed to this Redis, if so. */
  async unsafety(): Promise<string | null> {
    const defaultUser = JSON.stringify(await this.acl('GETUSER', 'default'));
    const isOpen = defaultUser.includes('"nopass"') && !defaultUser.includes('"off"');
    return isOpen
      ? "Redis's default user has no password, so a worker could act as it; set requirepass"
      : null;
  }

  get isReady(): boolean {
    return this.status === 'ready';
  }
}
