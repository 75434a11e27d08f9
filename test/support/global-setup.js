// Starts one PostgreSQL and one Redis for the whole run. Each test makes its own database.
import { spawnSync } from 'node:child_process';
import { randomBytes } from 'node:crypto';
import { mkdtempSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { removeServices, startPostgres, startRedis } from '../../dist/apps/cli/src/services/index.js';
import globalTeardown from './global-teardown.js';

/** A running engine answers at once, and a client pointed at a dead one can hang. */
const DOCKER_PROBE_TIMEOUT_MS = 3_000;

export default async function globalSetup() {
  const cleanUps = (globalThis.musterCleanUps = []);
  try {
    const containers = await loadContainers();
    const urls = containers ? await startInDocker(containers, cleanUps) : await startLocally(cleanUps);
    process.env.TEST_DATABASE_URL = urls.database;
    process.env.TEST_REDIS_URL = urls.redis;
  } catch (error) {
    // Jest runs no teardown after a failed set-up.
    await globalTeardown();
    throw error;
  }
}

async function loadContainers() {
  if (process.env.MUSTER_TEST_DOCKER === '0') return undefined;
  const probe = spawnSync('docker', ['info'], { stdio: 'ignore', timeout: DOCKER_PROBE_TIMEOUT_MS });
  if (probe.status !== 0) return undefined;
  try {
    return { ...(await import('@testcontainers/postgresql')), ...(await import('@testcontainers/redis')) };
  } catch {
    return undefined; // testcontainers throws at import on Node 20.
  }
}

async function startInDocker({ PostgreSqlContainer, RedisContainer }, cleanUps) {
  const password = randomBytes(24).toString('hex');
  const postgres = await new PostgreSqlContainer('postgres:17-alpine').withPassword(password).start();
  cleanUps.push(() => postgres.stop());
  const redis = await new RedisContainer('redis:7-alpine').withPassword(password).start();
  cleanUps.push(() => redis.stop());
  return { database: postgres.getConnectionUri(), redis: redis.getConnectionUrl() };
}

async function startLocally(cleanUps) {
  const dir = mkdtempSync(join(tmpdir(), 'muster-test-services-'));
  cleanUps.push(() => removeServices(dir));
  return { database: (await startPostgres(dir)).url, redis: (await startRedis(dir)).url };
}
