import { execFile } from 'node:child_process';
import { join } from 'node:path';
import { promisify } from 'node:util';
import { beforeAll, describe, expect, test } from '@jest/globals';
import { sql } from '../support/cluster.js';
import { eventually, isRunning } from '../support/eventually.js';
import { postgresProgram } from '../support/postgres-program.js';
import { useCluster } from '../support/use-cluster.js';

const cluster = useCluster();

function runPostgres(program: string, ...args: string[]) {
  return promisify(execFile)(postgresProgram(program), [...args, '--dbname', cluster.databaseUrl]);
}

/** The steps that docs/deploy.md gives. */
async function restore(dump: string) {
  await cluster.coordinator.kill('SIGTERM');
  const database = new URL(cluster.databaseUrl).pathname.slice(1);
  await sql(process.env.TEST_DATABASE_URL, `DROP DATABASE ${database} WITH (FORCE)`);
  await sql(process.env.TEST_DATABASE_URL, `CREATE DATABASE ${database}`);
  await runPostgres('pg_restore', '--single-transaction', '--no-owner', dump);
  await cluster.coordinator.start();
}

describe('Postgres is restored from a backup, under a worker that has moved on', () => {
  // The dialog holds the first turn open for as long as the dump takes.
  const PROMPTS = ['[[ask]]first', 'second', 'third'];
  let busy, stopped, newer, atBackup;

  beforeAll(async () => {
    [busy, stopped] = await Promise.all([cluster.demo(), cluster.demo()]);
    await stopped.ask('before the backup');
    const turns = [];
    for (const prompt of PROMPTS) turns.push(await busy.send(prompt));
    await busy.reaches('waiting');
    await busy.api.turn(turns[0].id, { wait: 20, until: 'delivered' });
    atBackup = await busy.turns();
    const dump = join(cluster.dir, 'muster.dump');
    await runPostgres('pg_dump', '--format=custom', '--file', dump);

    await cluster.muster.json(['answer', 'yes', '-s', busy.id]);
    await busy.ended(turns.at(-1));
    await busy.ask('after the backup');
    await cluster.api.end(stopped.id, 'stop');
    await stopped.reaches('ended');
    newer = await cluster.demo();
    await newer.ask('unknown to the backup');

    await restore(dump);
  });

  test('the turns that were open end as done, and say why they have no reply', async () => {
    expect(atBackup.map(({ state }) => state)).toEqual(['delivered', 'queued', 'queued']);
    const settled = { state: 'done', reply: null, reason: expect.any(String) };
    await eventually(async () =>
      expect(await busy.turns()).toMatchObject(PROMPTS.map((text) => ({ text, ...settled }))),
    );
    expect(await busy.reaches('idle')).toMatchObject({ choice: null, offline: false });
  });

  test('a new prompt works, and none is typed again', async () => {
    expect(await busy.send('after the restore', { wait: 20 })).toMatchObject({
      state: 'done',
      reply: 'You said: after the restore',
    });
    expect(busy.prompts()).toEqual([...PROMPTS, 'after the backup', 'after the restore']);
    expect(busy.seen('start')).toHaveLength(1);
  });

  test('a session that was stopped since is lost, and keeps its earlier replies', async () => {
    await stopped.reaches('lost');
    expect(await stopped.turns()).toMatchObject([{ state: 'done', reply: 'You said: before the backup' }]);
    expect(stopped.seen('start')).toHaveLength(1);
  });

  test('an agent that was started since keeps running, and doctor names it', async () => {
    await expect(newer.show()).rejects.toMatchObject({ problem: { status: 404 } });
    await eventually(async () => expect((await cluster.muster(['doctor'])).stdout).toContain(newer.id));
    expect(isRunning(newer.seen('start')[0].pid)).toBe(true);
  });

  test('a new session starts', async () => {
    const agent = await cluster.demo();
    expect((await agent.ask('hello')).reply).toBe('You said: hello');
  });
});
