import { afterAll, afterEach, beforeAll, describe, expect, test } from '@jest/globals';
import { Redis } from 'ioredis';
import { Webhook } from 'standardwebhooks';
import { MusterClient } from '#client';
import { NotificationType } from '#protocol';
import { eventually } from '../support/eventually.js';
import { git } from '../support/github/git.js';
import { commitFiles, signals, useForge } from '../support/forge.js';
import { Receiver, settledOutbox } from '../support/receiver.js';

const forge = useForge();
const { cluster } = forge;

let receiver;
beforeAll(async () => {
  receiver = await Receiver.start();
});
afterAll(() => receiver.stop());
afterEach(async () => {
  for (const { name } of await cluster.api.webhooks()) await cluster.api.removeWebhook(name);
});

/** A webhook for every type. `events` verifies what it has received. */
async function hook(answers = [], settings = {}) {
  const inbox = receiver.inbox(...answers);
  const name = `hook${receiver.inboxes.size}`;
  const request = { name, url: inbox.url, types: NotificationType.options, ...settings };
  const { secret } = await cluster.api.addWebhook(request);
  const events = async (count) =>
    (await inbox.received(count)).map(({ body, headers }) => new Webhook(secret).verify(body, headers));
  const ids = () => inbox.requests.map(({ headers }) => headers['webhook-id']);
  return { ...inbox, name, events, ids };
}

const outbox = (agent) => settledOutbox(cluster, agent);
const typesFor = async (agent) => (await outbox(agent)).map(({ type }) => type);
const sentFor = async (agent) =>
  (await outbox(agent)).filter(({ outcome }) => outcome === 'sent').map(({ type }) => type);
const listed = async ({ name }) => (await cluster.api.webhooks()).find((each) => each.name === name);
const makeDue = () => cluster.sql('UPDATE "Outbox" SET "dueAt" = now() WHERE outcome IS NULL');
const finished = async () => cluster.api.end((await cluster.demo()).id, 'finish');
const BUSY = (response) => response.writeHead(503, { 'retry-after': '3000' }).end();
const postponed = () =>
  eventually(async () =>
    expect(await cluster.sql(`SELECT FROM "Outbox" WHERE "dueAt" > now() + interval '40 min'`)).toHaveLength(
      1,
    ),
  );

describe('what is sent', () => {
  test('a dialog and then the finish, each signed, and nothing for a short turn', async () => {
    const { events, ids } = await hook();
    const agent = await cluster.demo();
    await agent.ask('hello');
    const turn = await agent.send('[[ask:make]]');
    const { choice } = await agent.reaches('waiting');
    expect((await events(1))[0]).toEqual({
      type: 'session.waiting',
      timestamp: (await agent.show()).needSince,
      data: {
        title: `${agent.name} needs an answer`,
        body: choice.title,
        url: null,
        session: {
          id: agent.id,
          name: agent.name,
          tool: 'demo',
          owner: agent.owner,
          machine: 'main',
          status: 'waiting',
          need: 'choice',
          outcome: 'running',
          branch: null,
          pr: null,
        },
      },
    });
    await cluster.api.answer(agent.id, { option: 'Yes' });
    await agent.ended(turn);
    await cluster.api.end(agent.id, 'finish');
    expect((await events(2))[1]).toMatchObject({ type: 'session.finished' });
    expect([await typesFor(agent), new Set(ids()).size]).toEqual([
      ['session.waiting', 'session.finished'],
      2,
    ]);
  });

  test('an unknown screen, a limit, an error, a death, a failed run and a cap, each once', async () => {
    const { events } = await hook();
    const cases = [
      [{ prompt: '[[picker]]' }, 'session.waiting', 'unknown'],
      [{ prompt: '[[limit:in 5 hours]]' }, 'session.limited', 'limited'],
      [{ prompt: '[[fail:no luck]]' }, 'session.failed', 'failed'],
      [{ prompt: '[[exit:3]]' }, 'session.failed', 'exited'],
      [{ prompt: '[[fail:no luck]]', autoFinish: true }, 'session.failed', null],
      [{ prompt: '[[work:60000]]', budget: { seconds: 1 } }, 'session.stopped', null],
    ] as const;
    const agents = [];
    for (const [request] of cases) agents.push(await cluster.demo([], request));
    await events(cases.length);
    for (const agent of agents) await outbox(agent);
    const all = await events(cases.length);
    expect(
      agents.map(({ id }) =>
        all.filter(({ data }) => data.session.id === id).map(({ type, data }) => [type, data.session.need]),
      ),
    ).toEqual(cases.map(([, ...told]) => [told]));
  });

  test('the turn that a limit cut short is no news once the limit is over', async () => {
    const { events } = await hook();
    const agent = await cluster.demo([], { prompt: '[[limit:in 5 hours]]' });
    await events(1);
    await cluster.api.resume(agent.id);
    expect(await agent.reaches('idle')).toMatchObject({ need: 'failed' });
    expect(await sentFor(agent)).toEqual(['session.limited']);
  });

  test('a pull request with the finish, and a stuck handoff in place of it', async () => {
    const { events } = await hook();
    const repo = forge.project();
    const [good, stuck] = [
      await forge.agent(repo, { handoff: 'pr' }),
      await forge.agent(repo, { handoff: 'pr' }),
    ];
    for (const agent of [good, stuck]) agent.write();
    commitFiles(repo.checkout, { 'theirs.txt': 'Theirs' });
    git(repo.checkout, 'push', repo.path, `HEAD:refs/heads/muster-${stuck.id}`);
    const { pr } = await good.finish();
    await stuck.finish();
    expect(await events(2)).toMatchObject([
      { type: 'session.finished', data: { body: `Pull request #${pr.number}`, session: { pr } } },
      {
        type: 'session.failed',
        data: { body: expect.stringContaining('at push'), session: { need: 'handoff' } },
      },
    ]);
    expect(await typesFor(stuck)).toEqual(['session.failed']);
  });

  test('the end of a long turn, only to a webhook that asks for it', async () => {
    const [all, usual] = [await hook(), await hook([], { types: undefined })];
    const agent = await cluster.demo([], { prompt: '[[ask]]' });
    await agent.reaches('waiting');
    await cluster.sql(`UPDATE "Turn" SET "deliveredAt" = now() - interval '10 min' WHERE id = $1`, [
      agent.turnId,
    ]);
    await cluster.api.answer(agent.id, { option: 'Yes' });
    await agent.ended({ id: agent.turnId });
    expect((await typesFor(agent)).filter((type) => type === 'session.idle')).toHaveLength(1);
    expect((await all.events(1)).at(-1)).toMatchObject({
      type: 'session.idle',
      data: { body: 'The turn took 10 min.' },
    });
    expect((await usual.events(0)).map(({ type }) => type)).not.toContain('session.idle');
  });

  test('nothing for what a rule or autopilot answers, or for a stop that was asked for', async () => {
    const { requests } = await hook();
    const agent = await cluster.demo([], { rules: { allow: ['make'], deny: [] } });
    expect(await agent.ask('[[ask:make]]')).toMatchObject({ state: 'done' });
    await cluster.muster.json(['autopilot', 'on', '-s', agent.id]);
    await agent.ask(
      signals(['await-choices', { title: 'Go on?', options: [{ label: 'Yes' }, { label: 'No' }] }]),
    );
    await eventually(() => expect(agent.prompts()).toHaveLength(3));
    await cluster.api.end(agent.id, 'stop');
    expect([await sentFor(agent), requests]).toEqual([[], []]);
  });

  test('nothing more about a dialog once it is answered', async () => {
    const { requests } = await hook([BUSY]);
    const agent = await cluster.demo([], { prompt: '[[ask]]' });
    await postponed();
    await cluster.api.answer(agent.id, { option: 'Yes' });
    await agent.ended({ id: agent.turnId });
    await makeDue();
    expect([await outbox(agent), requests.length]).toMatchObject([[{ outcome: 'dropped' }], 1]);
  });

  test('no row is written while there is no target', async () => {
    expect(await outbox(await finished())).toEqual([]);
  });

  test("an agent's text stays text in Slack's format", async () => {
    const { events } = await hook([], { format: 'slack' });
    const agent = await cluster.demo();
    await agent.ask(signals(['error', '<!channel> @here & <https://phish.invalid|docs>']));
    const [message] = await events(1);
    const text = '&lt;!channel&gt; @\u200bhere &amp; &lt;https://phish.invalid|docs&gt;';
    expect(message).toMatchObject({ text: `${agent.name} has an error: ${text}`, mrkdwn: false });
    expect(message.blocks[0].text).toMatchObject({ type: 'plain_text', text: expect.stringContaining(text) });
    expect(JSON.stringify(message)).not.toMatch(/<|mrkdwn",/);
  });
});

describe('delivery', () => {
  test('a failure is retried with the same id and body, and does not hold up another webhook', async () => {
    const [flaky, steady] = [await hook([500]), await hook()];
    const agent = await finished();
    const [first, second] = await flaky.events(2);
    expect([second, flaky.ids()[1]]).toEqual([first, flaky.ids()[0]]);
    expect((await outbox(agent)).map(({ attempts }) => attempts).sort((a, b) => a - b)).toEqual([1, 2]);
    expect([steady.requests.length, (await listed(flaky)).lastError]).toEqual([1, null]);
  });

  test('it is given up after seven attempts, and the list says why', async () => {
    const down = await hook(Array(10).fill(BUSY));
    const agent = await finished();
    await postponed();
    await cluster.sql('UPDATE "Outbox" SET attempts = 6, "dueAt" = now() WHERE outcome IS NULL');
    expect(await outbox(agent)).toMatchObject([{ attempts: 7, outcome: 'failed' }]);
    expect(await listed(down)).toMatchObject({ lastAt: expect.any(String), lastError: 'it answered 503' });
    expect(cluster.coordinator.log).toContain('it answered 503');
    expect(cluster.coordinator.log).not.toContain('private-path');
  });

  test('what waits for a removed webhook goes to no new one of that name', async () => {
    const old = await hook([BUSY]);
    const agent = await finished();
    await postponed();
    await cluster.api.removeWebhook(old.name);
    const next = await hook([], { name: old.name });
    await makeDue();
    expect(await outbox(agent)).toMatchObject([{ outcome: 'dropped' }]);
    expect([old.requests.length, next.requests.length]).toEqual([1, 0]);
  });

  test('a wiped queue loses nothing', async () => {
    const { events } = await hook([BUSY]);
    const agent = await finished();
    await postponed();
    const redis = new Redis(process.env.TEST_REDIS_URL);
    cluster.cleanUps.push(() => redis.disconnect());
    const queue = `muster-coordinator:${new URL(cluster.databaseUrl).pathname.slice(1)}:notifications`;
    const [{ id, dueAt }] = await cluster.sql('SELECT id, "dueAt" FROM "Outbox" WHERE outcome IS NULL');
    await eventually(async () =>
      expect(await redis.zrange(`${queue}:delayed`, '0', '-1')).toContain(`${id}-${dueAt.getTime()}`),
    );
    await redis.del(await redis.keys(`${queue}:*`));
    await makeDue();
    expect(await events(2)).toHaveLength(2);
    expect(await outbox(agent)).toMatchObject([{ attempts: 2, outcome: 'sent' }]);
  });

  test('two replicas send each notification once', async () => {
    const replica = await cluster.addCoordinator();
    const hooks = [];
    while (hooks.length < 10) hooks.push(await hook());
    const apis = [cluster.api, new MusterClient({ url: replica.url, token: cluster.token })];
    const agents = [await cluster.demo(), await cluster.demo(), await cluster.demo(), await cluster.demo()];
    await Promise.all(agents.map(({ id }, at) => apis[at % 2].end(id, 'finish')));
    for (const agent of agents) expect(await sentFor(agent)).toHaveLength(hooks.length);
    await replica.kill('SIGTERM');
    expect(hooks.map(({ ids }) => [ids().length, new Set(ids()).size])).toEqual(hooks.map(() => [4, 4]));
  });

  test('an attempt that dies with its replica is made again, with the same id', async () => {
    const { received, ids } = await hook([() => undefined]);
    const agent = await finished();
    await received(1);
    await cluster.coordinator.kill();
    await makeDue();
    await cluster.coordinator.start();
    expect(await outbox(agent)).toMatchObject([{ attempts: 2, outcome: 'sent' }]);
    expect(ids()).toEqual([ids()[0], ids()[0]]);
  });

  test('a replica that is told to stop finishes its attempt, and its next start prunes old rows', async () => {
    let held;
    const { received } = await hook([(response) => (held = response)]);
    await eventually(async () => expect((await cluster.api.machines())[0].online).toBe(true));
    const agent = await finished();
    await received(1);
    const logged = cluster.coordinator.log.length;
    const stopped = cluster.coordinator.kill('SIGTERM');
    await eventually(() =>
      expect(cluster.coordinator.log.slice(logged)).toContain('finishing notifications'),
    );
    held.end();
    await stopped;
    expect(await outbox(agent)).toMatchObject([{ attempts: 1, outcome: 'sent' }]);

    await cluster.sql(
      `UPDATE "Outbox" SET "createdAt" = now() - interval '8 days' WHERE notification -> 'session' ->> 'id' <> $1`,
      [agent.id],
    );
    await cluster.coordinator.start();
    await eventually(async () => expect(await cluster.sql('SELECT FROM "Outbox"')).toHaveLength(1));
  });
});

describe('managing webhooks', () => {
  test('the CLI adds, tests, lists and removes one, and nothing shows its secret or path again', async () => {
    const inbox = receiver.inbox(204, (response) => response.writeHead(404).end('Cannot POST /private-path'));
    const added = await cluster.muster(['webhooks', 'add', 'ops', '--url', '-'], { input: `${inbox.url}\n` });
    const secret = added.stdout.trim();
    expect(await cluster.muster(['webhooks', 'test', 'ops'])).toMatchObject({ code: 0 });
    const [{ body, headers }] = inbox.requests;
    expect(new Webhook(secret).verify(body, headers)).toMatchObject({ type: 'webhook.test' });
    expect(await cluster.muster(['webhooks', 'test', 'ops'])).toMatchObject({
      code: 1,
      stderr: expect.stringContaining('it answered 404'),
    });
    expect((await cluster.muster(['webhooks'])).stdout).toMatch(
      /^ops +http:\S+ +standard .* it answered 404$/m,
    );

    const shown = [
      await cluster.muster.json(['webhooks']),
      await cluster.muster.json(['webhooks', 'remove', 'ops']),
    ];
    const audit = await cluster.api.audit({ limit: 1000 });
    expect(audit.slice(0, 4)).toMatchObject(
      ['remove', 'test', 'test', 'add'].map((verb) => ({
        action: `webhook-${verb}`,
        detail: { name: 'ops', origin: receiver.origin },
      })),
    );
    const everything = JSON.stringify([shown, audit, cluster.coordinator.log]);
    expect([everything.includes(secret), everything.includes('private-path')]).toEqual([false, false]);
  });

  test('a bad URL, a taken name and an unknown one are refused', async () => {
    const { name, url } = await hook();
    const codeOf = (attempt) => attempt.catch((error) => error.problem.code);
    for (const bad of [
      'ftp://receiver.invalid/',
      'receiver.invalid',
      'https://receiver.invalid/a\0b',
      'http://[',
    ])
      expect(await codeOf(cluster.api.addWebhook({ name: 'bad', url: bad }))).toBe('E_INVALID');
    expect(await codeOf(cluster.api.addWebhook({ name, url }))).toBe('E_NAME_TAKEN');
    expect(await codeOf(cluster.api.testWebhook('none'))).toBe('E_WEBHOOK_NOT_FOUND');
  });

  test('links use the public URL', async () => {
    await cluster.coordinator.kill();
    cluster.coordinator.env.MUSTER_PUBLIC_URL = 'https://muster.invalid/';
    await cluster.coordinator.start();
    const [standard, slack] = [await hook(), await hook([], { format: 'slack' })];
    await eventually(async () => expect((await cluster.api.machines())[0].online).toBe(true));
    const url = `https://muster.invalid/sessions/${(await finished()).id}`;
    expect((await standard.events(1))[0].data.url).toBe(url);
    expect((await slack.events(1))[0].blocks[1].elements[1].text).toBe(`<${url}|Open in Muster>`);
  });
});
