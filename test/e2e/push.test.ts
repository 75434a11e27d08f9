import { afterAll, afterEach, beforeAll, expect, test } from '@jest/globals';
import { MusterClient } from '#client';
import { eventually } from '../support/eventually.js';
import { pushBrowser, vapidClaims } from '../support/push-browser.js';
import { Receiver, settledOutbox } from '../support/receiver.js';
import { useCluster } from '../support/use-cluster.js';

const cluster = useCluster({ worker: null });

let service;
let stranger;

async function restartWith(env) {
  await cluster.coordinator.kill();
  Object.assign(cluster.coordinator.env, env);
  await cluster.coordinator.start();
}

beforeAll(async () => {
  [service, stranger] = [await Receiver.start(), await Receiver.start()];
  await restartWith({ MUSTER_PUSH_ORIGINS: `https://push.invalid, ${service.origin}` });
  await cluster.addWorker('main');
});
afterEach(() => cluster.sql('DELETE FROM "PushSubscription"'));
afterAll(() => [service, stranger].forEach((server) => server.stop()));

async function subscribe(api, ...answers) {
  const inbox = service.inbox(...answers);
  const browser = pushBrowser(inbox.url);
  await api.subscribePush(browser.subscription);
  return { ...inbox, ...browser };
}

async function finish(agent) {
  await cluster.api.end(agent.id, 'finish');
  return settledOutbox(cluster, agent);
}

const endpoints = async () =>
  (await cluster.sql('SELECT endpoint FROM "PushSubscription" ORDER BY "renewedAt"')).map(
    (row) => row.endpoint,
  );
const BUSY = (response) => response.writeHead(429, { 'retry-after': '3000' }).end();
const postponed = (count) =>
  eventually(async () =>
    expect(await cluster.sql(`SELECT FROM "Outbox" WHERE "dueAt" > now() + interval '40 min'`)).toHaveLength(
      count,
    ),
  );
const makeDue = () => cluster.sql('UPDATE "Outbox" SET "dueAt" = now() WHERE outcome IS NULL');

test('replicas that are asked together make one key', async () => {
  const replica = await cluster.addCoordinator();
  const other = new MusterClient({ url: replica.url, token: cluster.token });
  const keys = await Promise.all([cluster.api, other, cluster.api, other].map((api) => api.pushKey()));
  await replica.kill();
  expect(new Set(keys.map(({ key }) => key)).size).toBe(1);
});

test("the owner's browser can decrypt a push, which the published key signs", async () => {
  const browser = await subscribe(cluster.api);
  const agent = await cluster.demo([], { prompt: `[[fail:${'🙂'.repeat(2000)}]]` });
  const [request] = await browser.received(1);
  expect(browser.read(request)).toEqual({
    title: `${agent.name} has an error`,
    body: expect.stringContaining('🙂🙂'),
    tag: agent.id,
    path: `/sessions/${agent.id}`,
  });
  expect(request.body.length).toBeLessThan(4096);
  expect(request.headers).toMatchObject({ 'content-encoding': 'aes128gcm', urgency: 'high', ttl: '14400' });
  expect(vapidClaims(request, (await cluster.api.pushKey()).key)).toMatchObject({ aud: service.origin });
});

test('it goes to the owner and those with a grant, not to other members or admins', async () => {
  const agent = await cluster.demo();
  const browsers = { owner: await subscribe(cluster.api) };
  for (const [name, role] of Object.entries({
    granted: 'viewer',
    denied: 'member',
    other: 'member',
    boss: 'admin',
  }))
    browsers[name] = await subscribe((await cluster.addUser(name, role)).api);
  await cluster.api.grant(agent.id, { user: 'granted', level: 'view' });
  await cluster.api.grant(agent.id, { user: 'denied', level: 'none' });
  await finish(agent);
  expect(Object.keys(browsers).filter((name) => browsers[name].requests.length > 0)).toEqual([
    'owner',
    'granted',
  ]);
});

test('a retry is made, but not to a user whose grant has gone, nor to a browser that has changed hands', async () => {
  const agent = await cluster.demo();
  const [leaver, heir] = [await cluster.addUser('leaver'), await cluster.addUser('heir')];
  await cluster.api.grant(agent.id, { user: 'leaver', level: 'view' });
  const browsers = [];
  for (const api of [cluster.api, leaver.api, cluster.api]) browsers.push(await subscribe(api, BUSY));
  await cluster.api.end(agent.id, 'finish');
  await postponed(3);
  await cluster.api.grant(agent.id, { user: 'leaver', level: 'none' });
  await heir.api.subscribePush(browsers[2].subscription);
  await makeDue();
  await settledOutbox(cluster, agent);
  expect(browsers.map(({ requests }) => requests.length)).toEqual([2, 1, 1]);
});

test('a subscription that its service no longer knows is dropped', async () => {
  const [, , alive] = [
    await subscribe(cluster.api, 404),
    await subscribe(cluster.api, 410),
    await subscribe(cluster.api),
  ];
  expect((await finish(await cluster.demo())).map(({ attempts }) => attempts)).toEqual([1, 1, 1]);
  expect(await endpoints()).toEqual([alive.url]);
});

test('a subscription goes with its token, and only its own user removes it', async () => {
  const { token } = await cluster.api.addToken({ name: 'phone' });
  const phone = await subscribe(new MusterClient({ url: cluster.url, token }));
  const desk = await subscribe(cluster.api);
  await cluster.api.subscribePush(desk.subscription);
  await (await cluster.addUser('meddler')).api.unsubscribePush(desk.url);
  expect(await endpoints()).toEqual([phone.url, desk.url]);
  await cluster.api.revokeToken({ name: 'phone' });
  expect(await endpoints()).toEqual([desk.url]);
  await cluster.api.unsubscribePush(desk.url);
  expect(await endpoints()).toEqual([]);
});

test('a user keeps their latest 20', async () => {
  const urls = [];
  while (urls.length < 22) urls.push((await subscribe(cluster.api)).url);
  expect(await endpoints()).toEqual(urls.slice(2));
});

test('an endpoint that is no push service, or a bad key, is refused before any connection', async () => {
  const codeOf = (body) => cluster.api.subscribePush(body).catch((error) => error.problem.code);
  for (const endpoint of [
    stranger.inbox().url,
    'https://elsewhere.invalid/push',
    'https://push.invalid.elsewhere.invalid/',
    'https://push.invalid@elsewhere.invalid/',
    'http://push.invalid/',
  ])
    expect(await codeOf(pushBrowser(endpoint).subscription)).toBe('E_PUSH_SERVICE_UNKNOWN');
  const { endpoint, keys } = pushBrowser(service.inbox().url).subscription;
  for (const bad of [{ auth: 'short' }, { p256dh: `B${'A'.repeat(86)}` }])
    expect(await codeOf({ endpoint, keys: { ...keys, ...bad } })).toBe('E_INVALID');
  expect([await finish(await cluster.demo()), stranger.connections]).toEqual([[], 0]);
});

test('nothing goes to an origin that is no longer allowed', async () => {
  const [browser, agent] = [await subscribe(cluster.api), await cluster.demo()];
  await restartWith({ MUSTER_PUSH_ORIGINS: '' });
  await eventually(async () => expect((await cluster.api.machines())[0].online).toBe(true));
  expect([await finish(agent), browser.requests]).toMatchObject([[{ outcome: 'dropped' }], []]);
  await expect(restartWith({ MUSTER_PUSH_ORIGINS: 'push.invalid' })).rejects.toThrow('takes origins');
  await restartWith({ MUSTER_PUSH_ORIGINS: service.origin });
});

test("a new MUSTER_ADMIN_TOKEN does not inherit the old one's subscriptions", async () => {
  const [browser, agent] = [await subscribe(cluster.api), await cluster.demo()];
  const token = `${cluster.token}-rotated`;
  await restartWith({ MUSTER_ADMIN_TOKEN: token });
  const api = new MusterClient({ url: cluster.url, token });
  const fresh = await subscribe(api);
  await eventually(async () => expect((await api.machines())[0].online).toBe(true));
  await api.end(agent.id, 'finish');
  await settledOutbox(cluster, agent);
  expect([browser.requests.length, fresh.requests.length]).toEqual([0, 1]);
});
