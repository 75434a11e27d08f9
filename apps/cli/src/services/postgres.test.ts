import { expect, test } from '@jest/globals';
import { spawn } from 'node:child_process';
import { existsSync, readdirSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { removeServices, startPostgres, stopServices } from './index.js';
import { dataPath } from './postgres-data.js';
import { postgresFolders } from './programs.js';
import { readRecord, writeRecord } from './record.js';
import {
  afterTest,
  crash,
  eventually,
  isRunning,
  scripts,
  setEnv,
  sql,
  tempDir,
} from './testing/fixtures.js';

const dataOf = (dir: string) => dataPath(dir, readRecord(dir, 'postgres')!);

test('it is durable, on loopback only, and refuses a wrong password', async () => {
  const { url } = await startPostgres(tempDir());
  expect(
    await sql(
      url,
      `SELECT current_setting('fsync') AS fsync, current_setting('listen_addresses') AS listen,
         array(SELECT DISTINCT auth_method FROM pg_hba_file_rules) AS auth`,
    ),
  ).toEqual([{ fsync: 'on', listen: '127.0.0.1', auth: ['scram-sha-256'] }]);
  await expect(sql(url.replace(/:\w+@/, ':wrong@'), 'SELECT 1')).rejects.toThrow(/authentication failed/);
});

test('after kill -9 it returns with its URL and rows, though a busy backend lives on', async () => {
  const dir = tempDir();
  const first = await startPostgres(dir);
  await sql(first.url, 'CREATE TABLE kept AS SELECT 42 AS answer');
  const busy = sql(first.url, 'DO $$ BEGIN LOOP END LOOP; END $$').catch(() => 'killed');
  const findBusy = () => sql(first.url, "SELECT pid FROM pg_stat_activity WHERE query LIKE 'DO %'");
  await eventually(async () => (await findBusy()).length === 1);
  const [backend] = await findBusy();
  await crash(first.pid);
  expect(isRunning(backend.pid)).toBe(true);

  const second = await startPostgres(dir);
  expect(second.url).toBe(first.url);
  expect(await busy).toBe('killed');
  expect(await sql(second.url, 'SELECT answer FROM kept')).toEqual([{ answer: 42 }]);
});

test('a program that inherits its pid is not adopted, signalled or taken for the lock holder', async () => {
  const dir = tempDir();
  await crash((await startPostgres(dir)).pid);
  const record = readRecord(dir, 'postgres')!;
  const stranger = spawn('sleep', ['600'], { uid: record.launch!.uid, cwd: '/' });
  afterTest(() => stranger.kill());
  writeRecord(dir, 'postgres', { ...record, launch: { ...record.launch!, pid: stranger.pid! } });
  const lock = join(dataOf(dir), 'postmaster.pid');
  writeFileSync(lock, readFileSync(lock, 'utf8').replace(/^\d+/, String(stranger.pid)));

  expect(await sql((await startPostgres(dir)).url, 'SELECT 1 AS one')).toEqual([{ one: 1 }]);
  expect(isRunning(stranger.pid!)).toBe(true);
});

test('an initdb that is cut short leaves nothing that stops the next start', async () => {
  const dir = tempDir();
  const path = process.env.PATH!;
  const real = postgresFolders()[0];
  const initdb = `mkdir "\${1#*=}"; echo 1 > "\${1#*=}/PG_VERSION"; echo disk on fire >&2; kill -9 $$`;
  setEnv('PATH', `${scripts({ initdb, postgres: `exec ${real}/postgres "$@"` })}:${path}`);
  await expect(startPostgres(dir)).rejects.toThrow('disk on fire');

  setEnv('PATH', path);
  expect(await sql((await startPostgres(dir)).url, 'SELECT 1 AS one')).toEqual([{ one: 1 }]);
  expect(readdirSync(dirname(dataOf(dir))).filter((entry) => entry.startsWith('init-'))).toEqual([]);
});

test('it runs the major version that wrote the data, and names it when it is gone', async () => {
  const dir = tempDir();
  await (await startPostgres(dir)).stop();
  const newer = scripts({ initdb: 'exit 1', postgres: 'echo "postgres (PostgreSQL) 99.1"' });
  setEnv('PATH', `${newer}:${process.env.PATH}`);
  await (await startPostgres(dir)).stop();

  writeFileSync(join(dataOf(dir), 'PG_VERSION'), '98\n');
  await expect(startPostgres(dir)).rejects.toThrow('needs PostgreSQL 98');
});

test('deleting the folder gives a fresh database, and removeServices leaves nothing', async () => {
  const dir = tempDir();
  await sql((await startPostgres(dir)).url, 'CREATE TABLE old ()');
  await stopServices(dir);
  const abandoned = dirname(dataOf(dir));
  afterTest(() => rmSync(abandoned, { recursive: true, force: true }));
  rmSync(dir, { recursive: true });

  const { url, pid } = await startPostgres(dir);
  await expect(sql(url, 'TABLE old')).rejects.toThrow('does not exist');
  const data = dataOf(dir);
  await removeServices(dir);
  expect([isRunning(pid), existsSync(dirname(data)), existsSync(dir)]).toEqual([false, false, false]);
});
