// Private PostgreSQL and Redis servers that keep their state in `dir`. The two may start side by side,
// but the caller runs one operation at a time on each.
import { resolve } from 'node:path';
import { start, stop } from './lifecycle.js';
import { removeData } from './postgres-data.js';
import { postgres } from './postgres.js';
import { readRecord } from './record.js';
import { redis } from './redis.js';
import type { Service } from './server.js';

export { freePort } from './ports.js';
export type { Service };

/** Adopts the live server, or starts it with the data, the password and, if free, the port it had. */
export function startPostgres(dir: string): Promise<Service> {
  return start(postgres, resolve(dir));
}

/** Adopts the live server, or starts an empty one with the password and, if free, the port it had. */
export function startRedis(dir: string): Promise<Service> {
  return start(redis, resolve(dir));
}

/** Stops whichever servers run from `dir`, whoever started them. */
export async function stopServices(dir: string): Promise<void> {
  await Promise.all([stop(postgres, dir), stop(redis, dir)]);
}

/** Stops the servers, then deletes `dir` and the database. */
export async function removeServices(dir: string): Promise<void> {
  await stopServices(dir);
  await removeData(dir, readRecord(dir, 'postgres'));
}
