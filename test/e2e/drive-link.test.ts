import { once } from 'node:events';
import { request as httpRequest } from 'node:http';
import { beforeAll, expect, test } from '@jest/globals';
import pg from 'pg';
import { request } from '#client';
import { LinkPath } from '#protocol';
import { bareMachine } from '../support/bare-machine.js';
import { eventually } from '../support/eventually.js';
import { ADD, planOf } from '../support/shop.js';
import { useCluster } from '../support/use-cluster.js';

const cluster = useCluster({ worker: null });

const APP = { key: '0123456789abcdef', name: 'shop', url: 'http://app.invalid' };
let own;
let other;

const post = ({ endpoint }, path, body) => request(endpoint, 'POST', path, { body });
const claim = async ({ endpoint }) => (await request(endpoint, 'GET', LinkPath.NEXT_DRIVE)).drive;
const start = (spec) => cluster.api.startDrive({ app: 'shop', spec }, { wait: 0 });
const statusOf = (attempt) =>
  attempt.then(
    () => 200,
    ({ problem }) => problem.status,
  );

function report() {
  const health = {
    version: '0.1.0',
    protocol: 1,
    shared: false,
    labels: {},
    roots: [],
    tools: [],
    panes: [],
    backlog: 0,
  };
  return post(own, LinkPath.APPS, {
    ...health,
    machine: { id: own.id, name: 'own' },
    capabilities: ['drive-spec'],
    apps: [{ key: 7 }, { ...APP, future: true }],
  });
}

beforeAll(async () => {
  [own, other] = [await bareMachine(cluster, 'own'), await bareMachine(cluster, 'other')];
  await report();
});

test('a report is answered with the drives that wait, and the apps to open for them', async () => {
  const { id } = await start({ target: 'tab' });
  expect(await report()).toMatchObject({ pendingDrive: true, wake: [{ key: APP.key, url: APP.url }] });
  await cluster.api.stopDrive(id);
  expect(await report()).toMatchObject({ pendingDrive: false, wake: [] });
});

test('racing claims get one drive, and a key reaches only its own', async () => {
  const [first, second] = [await start({}), await start({})];
  expect(await claim(other)).toBeNull();
  expect((await Promise.all([1, 2, 3].map(() => claim(own)))).map(({ id }) => id)).toEqual(
    Array(3).fill(first.id),
  );
  const result = { ok: true, verdict: 'yes', summary: 'Fine' };
  const foreign = [
    post(other, LinkPath.driveResult(first.id), result),
    post(other, LinkPath.driveSession(first.id), { ask: 1, results: [] }),
    post(other, LinkPath.driveFrames(first.id), { jpeg: '' }),
  ];
  expect(await Promise.all(foreign.map(statusOf))).toEqual([404, 404, 404]);

  await post(own, LinkPath.driveResult(first.id), result);
  await post(own, LinkPath.driveResult(first.id), { ...result, verdict: 'no' });
  expect([
    (await cluster.api.drive(first.id)).verdict,
    (await cluster.api.stopDrive(second.id)).state,
  ]).toEqual(['yes', 'ended']);
});

test('each ask is answered once, and a skipped number is refused', async () => {
  const { id } = await start({ mode: 'platform', plan: planOf(ADD, ADD, ADD) });
  await claim(own);
  const ask = (number, ...results) => post(own, LinkPath.driveSession(id), { ask: number, results });
  const ran = (seq, result) => ({ seq, ok: true, ms: 1, result });
  const waits = { calls: [], done: false };
  expect([await ask(1), await statusOf(ask(3)), await ask(2, ran(0, 'first \0'))]).toEqual([
    waits,
    409,
    waits,
  ]);
  expect((await ask(3, ran(2))).done).toBe(true);
  expect(await ask(2, ran(0, 'again'))).toEqual(waits);
  expect(await cluster.api.driveSteps(id)).toMatchObject([
    { result: 'first \0' },
    { error: { code: 'not_run' } },
    { ok: true },
  ]);

  expect(await claim(own)).toBeNull();
  expect(await cluster.api.drive(id)).toMatchObject({
    verdict: 'unknown',
    summary: 'Its worker no longer knows of it.',
  });
});

test('a starter who hangs up while their token is looked up leaves no drive waiting for calls', async () => {
  await report();
  const locker = new pg.Client(cluster.databaseUrl);
  await locker.connect();
  try {
    await locker.query('BEGIN; LOCK "Token"');
    const headers = { authorization: `Bearer ${cluster.token}`, 'content-type': 'application/json' };
    const starting = httpRequest(`${cluster.url}/v1/drives`, { method: 'POST', headers, agent: false });
    starting.end(JSON.stringify({ app: 'shop', goal: 'Left', spec: { mode: 'platform' } }));
    const lookUps = `SELECT FROM pg_stat_activity
      WHERE datname = current_database() AND wait_event_type = 'Lock' AND query LIKE '%t.hash%'`;
    await eventually(async () => expect(await cluster.sql(lookUps)).not.toEqual([]));
    // The request fails once the coordinator has closed its side too.
    starting.socket.end();
    await once(starting, 'error');
  } finally {
    await locker.end();
  }
  await eventually(async () =>
    expect((await cluster.api.drives())[0]).toMatchObject({
      goal: 'Left',
      summary: 'The client that started it left before it had an answer.',
    }),
  );
});

test("a long outage of the coordinator is not held against a machine's drives", async () => {
  await report();
  const [waiting, marker] = [await start({}), await start({})];
  await cluster.coordinator.kill();
  await cluster.sql(`UPDATE "Machine" SET "reportedAt" = now() - interval '1 hour'`);
  // A gate's drive with no session, so its end shows that a sweep has run.
  await cluster.sql(`UPDATE "Drive" SET author = '(muster)' WHERE id = $1`, [marker.id]);
  await cluster.coordinator.start();
  expect([
    (await cluster.api.drive(marker.id, { wait: 20 })).summary,
    (await cluster.api.drive(waiting.id)).state,
  ]).toEqual(['Its session has moved on.', 'queued']);
});
