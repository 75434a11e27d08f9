import { spawnSync } from 'node:child_process';
import { expect, test } from '@jest/globals';
import pg from 'pg';
import { MusterClient } from '#client';
import { Daemon } from '../support/cli.js';
import { sql } from '../support/cluster.js';
import { eventually } from '../support/eventually.js';
import { useCluster } from '../support/use-cluster.js';

const TOKEN = 'a-token-that-only-reads-metrics';
const env = { MUSTER_METRICS_TOKEN: TOKEN };

const cluster = useCluster({ env });

const get = (path, token, url = cluster.url) =>
  fetch(url + path, { headers: token ? { authorization: `Bearer ${token}` } : {} });
const scrape = async (url?) => (await get('/metrics', TOKEN, url)).text();

async function valueOf(series) {
  const line = (await scrape()).split('\n').find((one) => one.startsWith(`${series} `));
  return line && Number(line.slice(series.length));
}

test('only the metrics token and admins may scrape, and that token opens nothing else', async () => {
  const member = await cluster.addUser('member');
  const statuses = [];
  for (const token of [TOKEN, cluster.token, member.token, `${TOKEN}x`, undefined])
    statuses.push((await get('/metrics', token)).status);
  expect(statuses).toEqual([200, 200, 403, 401, 401]);
  expect((await get('/v1/sessions', TOKEN)).status).toBe(401);
});

test("a metrics token that is short, or the admin's, stops the start", async () => {
  const start = (token) =>
    new Daemon(['coordinator', '--port', '0'], {
      ...cluster.coordinator.env,
      MUSTER_METRICS_TOKEN: token,
    }).start();
  await expect(start('short')).rejects.toThrow('MUSTER_METRICS_TOKEN needs 24');
  await expect(start(cluster.token)).rejects.toThrow('must differ');
});

test('work and stray requests add no series and no text, and promtool finds no fault', async () => {
  const seriesIn = (text) => text.match(/^muster_.*(?= \S+$)/gm).sort();
  await eventually(async () => expect(await scrape()).toContain('tool="demo"'));
  const before = seriesIn(await scrape());

  const agent = await cluster.demo([], { name: 'private-name' });
  await agent.ask('[[usage:5,5,1]] private prompt');
  await agent.send('[[ask:private command]]');
  await agent.reaches('waiting');
  for (const path of ['/private-path', '/v1/sessions/private-id?private=1', '/%private'])
    await get(path, cluster.token);
  await fetch(`${cluster.url}/healthz`, { method: 'PATCH' });

  const text = await scrape();
  expect(seriesIn(text)).toEqual(before);
  expect(text).not.toMatch(new RegExp(`private|${agent.id}`));
  expect(spawnSync('promtool', ['check', 'metrics'], { input: text, encoding: 'utf8' })).toMatchObject({
    status: 0,
    stderr: '',
  });
});

test('time in the queue counts as waiting, and not as delivery', async () => {
  const agent = await cluster.demo();
  const sums = async () => [
    await valueOf('muster_turn_wait_seconds_sum'),
    await valueOf('muster_delivery_seconds_sum'),
  ];
  const before = await sums();
  const first = await agent.send('[[work:300]]');
  await agent.ask('second');

  const entries = await cluster.api.events(agent.id, { after: 0, limit: 1000 });
  const turnIds = [first.id, (await agent.turns()).find(({ id }) => id !== first.id).id];
  const at = (turnId, state) =>
    Date.parse(entries.findLast(({ event }) => event.turnId === turnId && event.state === state).at) / 1000;
  const spent = (from) => turnIds.reduce((sum, id) => sum + at(id, 'delivered') - at(id, from), 0);
  const after = await sums();
  expect(after[0] - before[0]).toBeCloseTo(spent('queued'), 3);
  expect(after[1] - before[1]).toBeCloseTo(spent('dispatched'), 3);
});

test("a person's prompt in the pane is a turn, and no delivery", async () => {
  const agent = await cluster.demo();
  const [done, waits] = [
    await valueOf('muster_turns_total{state="done"}'),
    await valueOf('muster_turn_wait_seconds_count'),
  ];
  agent.tmux('send-keys', '-l', 'by hand');
  await agent.shows('by hand');
  agent.tmux('send-keys', 'Enter');
  await eventually(async () => expect(await valueOf('muster_turns_total{state="done"}')).toBe(done + 1));
  expect(await valueOf('muster_turn_wait_seconds_count')).toBe(waits);
});

test('an absurd cost that an agent claims is left out of the total', async () => {
  const agent = await cluster.demo();
  const before = await valueOf('muster_cost_usd_total{tool="demo"}');
  for (const costUsd of [3, 1e30]) await cluster.api.signal(agent.id, 'usage', JSON.stringify({ costUsd }));
  expect((await agent.show()).usage.costUsd).toBe(1e30);
  expect(await valueOf('muster_cost_usd_total{tool="demo"}')).toBe(before + 3);
});

test('what a replica counted just before it closed is kept, though it was never scraped', async () => {
  const before = await valueOf('muster_sessions_started_total');
  const replica = await cluster.addCoordinator(env);
  const api = new MusterClient({ url: replica.url, token: cluster.token });
  await api.start({ tool: 'demo', machine: 'main', dir: cluster.workDir });
  await replica.kill('SIGTERM');
  expect(await valueOf('muster_sessions_started_total')).toBe(before + 1);
});

test("while Postgres refuses, a scrape says so and leaves the fleet's series out, and no count is lost", async () => {
  const before = await valueOf('muster_sessions_started_total');
  await cluster.sql('ALTER TABLE "Total" RENAME TO "Away"');
  await cluster.demo();
  const text = await scrape();
  await cluster.sql('ALTER TABLE "Away" RENAME TO "Total"');

  expect(text).toMatch(/^muster_postgres_up 0$/m);
  expect(text).toMatch(/^muster_http_requests_total/m);
  expect(text).not.toMatch(/^muster_sessions/m);
  expect(await valueOf('muster_sessions_started_total')).toBe(before + 1);
});

test('a scrape is answered while Postgres hangs', async () => {
  const locker = new pg.Client({ connectionString: cluster.databaseUrl });
  await locker.connect();
  await locker.query('BEGIN; LOCK TABLE "Total"');
  expect(await valueOf('muster_postgres_up').finally(() => locker.end())).toBe(0);
  expect(await valueOf('muster_postgres_up')).toBe(1);
});

test('the metrics token works while Postgres takes no connections', async () => {
  const name = new URL(cluster.databaseUrl).pathname.slice(1);
  const onServer = (text) => sql(process.env.TEST_DATABASE_URL, text);
  await onServer(`ALTER DATABASE ${name} ALLOW_CONNECTIONS false`);
  await onServer(`SELECT pg_terminate_backend(pid, 5000) FROM pg_stat_activity WHERE datname = '${name}'`);
  expect(await valueOf('muster_postgres_up')).toBe(0);
  await onServer(`ALTER DATABASE ${name} ALLOW_CONNECTIONS true`);
  await eventually(async () => expect(await valueOf('muster_postgres_up')).toBe(1));
});
