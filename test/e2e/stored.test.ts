// Every version must open what each earlier one stored. When this fails, write a migration: never change the files.
import { readdirSync, readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { afterAll, beforeAll, describe, expect, test } from '@jest/globals';
import { MusterClient } from '#client';
import { freePort } from '../../apps/cli/src/services/index.js';
import { unpack } from '../stored/archive.js';
import { readAll } from '../stored/read-all.js';
import { Daemon } from '../support/cli.js';
import { Cluster, newDatabase } from '../support/cluster.js';
import { eventually } from '../support/eventually.js';
import { startSite } from '../support/site.js';

const STORED = new URL('../stored/', import.meta.url);
const versions = readdirSync(STORED).filter((name) => /^\d/.test(name));

describe.each(versions)('what version %s stored', (version) => {
  const cluster = new Cluster();
  const home = join(cluster.dir, 'main');
  let facts, site;
  const session = (name) =>
    cluster.handle({ id: facts.shown.sessions.find((each) => each.name === name).id });

  beforeAll(async () => {
    site = await startSite({ '/': '<h1>Shop</h1>', '/hook': '' });
    cluster.url = `http://127.0.0.1:${await freePort()}`;
    const places = { DIR: cluster.dir, SITE: site.url, URL: cluster.url, PATH: process.env.PATH };
    const read = (name) =>
      readFileSync(new URL(`${version}/${name}`, STORED), 'utf8').replace(
        /\{\{([A-Z]+)\}\}/g,
        (_, key) => places[key],
      );

    facts = JSON.parse(read('facts.json'));
    unpack(cluster.dir, JSON.parse(read('files.json')));
    cluster.databaseUrl = await newDatabase();
    await cluster.sql(read('database.sql'));

    const services = { DATABASE_URL: cluster.databaseUrl, REDIS_URL: process.env.TEST_REDIS_URL };
    cluster.coordinator = new Daemon(['coordinator', '--port', new URL(cluster.url).port], services);
    cluster.worker = Object.assign(new Daemon(['worker'], { HOME: cluster.dir, MUSTER_HOME: home }), {
      home,
    });
    cluster.api = new MusterClient({ url: cluster.url, token: facts.adminToken });
    cluster.muster = cluster.cli(facts.adminToken, 'main');
    await cluster.coordinator.start();
    cluster.daemons.push(cluster.coordinator);
  });

  afterAll(async () => {
    await cluster.stop();
    await site.stop();
  });

  test('the API shows all that it showed then', async () => {
    expect(await readAll(cluster.api)).toMatchObject(facts.shown);
  });

  test("a member's token and grant still hold", async () => {
    const member = new MusterClient({ url: cluster.url, token: facts.memberToken });
    expect(await member.turns('finished')).toHaveLength(3);
    await expect(member.turns('unsaved')).rejects.toMatchObject({ problem: { status: 403 } });
  });

  test('the worker comes back with its flags, and hands over the reply that it held', async () => {
    expect(await session('spooled').turns()).toMatchObject([{ state: 'delivered' }]);
    await cluster.worker.start();
    cluster.daemons.push(cluster.worker);
    await eventually(async () =>
      expect(await session('spooled').turns()).toMatchObject([{ state: 'done', reply: 'A late reply' }]),
    );
    expect(await cluster.api.machines()).toMatchObject([
      { ...facts.shown.machines[0], online: true, setAside: 0 },
    ]);
  });

  test('unsaved work is still there and still guarded, and its session resumes', async () => {
    const unsaved = session('unsaved');
    await unsaved.reaches('lost');
    expect((await cluster.api.diff(unsaved.id)).patch).toContain('+Work that is not committed');
    await expect(cluster.api.removeWorktree(unsaved.id)).rejects.toThrow('draft.txt');
    await cluster.api.resume(unsaved.id);
    expect(await unsaved.ask('Go on')).toMatchObject({ number: 2, reply: 'You said: Go on' });
  });

  test('the saved plan runs, and the project starts a session', async () => {
    expect(await cluster.muster.json(['plans', 'run', '--url', site.url])).toMatchObject([
      { verdict: 'yes' },
    ]);
    expect(await cluster.muster.json(['run', 'Hello', '--project', 'app'])).toMatchObject({
      reply: 'You said: Hello',
    });
  });

  test('a worker refuses a home that a newer version wrote, and leaves its journal as it is', async () => {
    await cluster.worker.kill('SIGTERM');
    const journal = join(home, 'worker', 'journal.jsonl');
    const newer = readFileSync(journal, 'utf8').replace(/^\{"format":\d+/, '{"format":999');
    writeFileSync(journal, newer);
    const { code, stderr } = await cluster.muster(['worker']);
    expect([code, readFileSync(journal, 'utf8')]).toEqual([1, newer]);
    expect(stderr).toContain(`muster: A newer Muster wrote ${journal}. Upgrade this worker.`);
  });

  test('a coordinator refuses a database that a newer version wrote', async () => {
    await cluster.sql(
      `INSERT INTO _prisma_migrations (id, checksum, migration_name) VALUES ('', '', '9999_later')`,
    );
    const { code, stderr } = await cluster.muster(['coordinator', '--port', '0'], {
      env: cluster.coordinator.env,
    });
    expect(code).toBe(1);
    expect(stderr).toMatch(/^muster: .*a newer Muster wrote this database \(migration 9999_later\); upgrade/);
  });
});
