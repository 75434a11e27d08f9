import { setTimeout as sleep } from 'node:timers/promises';
import { isOutage, migrate } from '#db';
import { log } from '#log';

/** After a reboot, Postgres may come up later than the coordinator. */
const PATIENCE_MS = 30_000;
const RETRY_MS = 250;

const NO_SUCH_DATABASE = '3D000';

export async function prepareDatabase(url: string): Promise<void> {
  const deadline = performance.now() + PATIENCE_MS;
  for (let isFirst = true; ; isFirst = false) {
    try {
      const applied = await migrate(url);
      if (applied.length > 0) log.info({ migrations: applied }, 'applied migrations');
      return;
    } catch (err) {
      const { message, code, syscall } = err as NodeJS.ErrnoException;
      // Its Unix socket may not exist yet, or its host have no route.
      const mayPass = isOutage(err) || syscall === 'connect';
      if (!mayPass || performance.now() > deadline) {
        const fix = code === NO_SUCH_DATABASE ? '. Create it with `createdb`.' : '';
        throw new Error(`Cannot prepare the database at DATABASE_URL: ${message || code}${fix}`, {
          cause: err,
        });
      }
      if (isFirst)
        log.warn({ cause: message || code }, 'cannot reach Postgres at DATABASE_URL; trying again');
    }
    await sleep(RETRY_MS);
  }
}
