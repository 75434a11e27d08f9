import { once } from 'node:events';
import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { describe, expect, test } from '@jest/globals';
import { MusterClient, openSocket } from '#client';
import { cliIn } from '../support/cli.js';
import { eventually } from '../support/eventually.js';
import { openTerminal } from '../support/terminal.js';
import { useCluster } from '../support/use-cluster.js';

const cluster = useCluster();

const codeOf = (request) =>
  request.then(
    () => 'ok',
    (error) => error.problem.code,
  );
const stream = (endpoint) => openSocket(endpoint, '/v1/stream', () => undefined);

describe('the audit log', () => {
  test('a member with prompt may not approve or press keys, runs no command, and all of it is audited', async () => {
    const agent = await cluster.demo();
    const member = await cluster.addUser('prompter');
    await cluster.muster.json(['grant', 'prompter', 'prompt', '-s', agent.id]);
    await member.muster.json(['send', '!id', '--wait', '-s', agent.id]);
    await agent.send('[[ask:rm -r build]]');
    await agent.reaches('waiting');
    for (const args of [
      ['answer', 'Yes'],
      ['keys', 'Enter'],
    ])
      expect((await member.muster([...args, '-s', agent.id])).code).toBe(1);
    expect([agent.seen('command'), agent.seen('dialog-key')]).toEqual([[], []]);

    await cluster.api.keys(agent.id, { keys: ['Down'] });
    await cluster.api.answer(agent.id, { option: 'Yes' });
    const { name: admin } = await cluster.api.me();
    expect(await cluster.muster.json(['audit', '-s', agent.id])).toMatchObject([
      { author: admin, action: 'start', session: agent.name },
      { author: admin, action: 'grant', detail: { user: 'prompter', level: 'prompt' } },
      { author: 'prompter', action: 'prompt', detail: { text: '!id' } },
      { author: admin, action: 'prompt' },
      {
        author: 'prompter',
        action: 'refusal',
        detail: { code: 'E_FORBIDDEN', request: 'POST /v1/sessions/:id/answer' },
      },
      { author: 'prompter', action: 'refusal', detail: { request: 'POST /v1/sessions/:id/keys' } },
      { author: admin, action: 'keys', detail: { keys: ['Down'] } },
      {
        author: admin,
        action: 'answer',
        at: expect.any(String),
        detail: { title: 'Do you want to proceed?', body: '$ rm -r build', label: 'Yes' },
      },
    ]);

    const count = async (...filters) => (await cluster.muster.json(['audit', ...filters])).length;
    expect([
      await count('--user', 'prompter'),
      await count('--user', 'prompter', '--action', 'refusal', '--since', '1h'),
      await count('--until', '1h'),
    ]).toEqual([3, 2, 0]);
  });

  test('keys that reach a dialog are audited with its text', async () => {
    const agent = await cluster.demo();
    await agent.send('[[ask:make clean]]');
    await agent.reaches('waiting');
    await cluster.api.keys(agent.id, { keys: ['Enter'] });
    expect(await cluster.api.audit({ session: agent.id, action: 'keys' })).toMatchObject([
      { detail: { keys: ['Enter'], dialog: { body: expect.stringContaining('make clean') } } },
    ]);
  });

  test('its rows cannot be changed, even in SQL', async () => {
    for (const statement of [`UPDATE "Audit" SET author = 'x'`, 'DELETE FROM "Audit"', 'TRUNCATE "Audit"']) {
      await expect(cluster.sql(statement)).rejects.toThrow('append-only');
    }
  });
});

describe('tokens and users', () => {
  test('revoking a token closes its streams and held answers on every replica, and no others', async () => {
    const replica = await cluster.addCoordinator();
    const member = await cluster.addUser('holder');
    const { token } = await member.muster.json(['tokens', 'add', 'laptop']);
    const agent = await cluster.demo([], { prompt: '[[ask]]' });
    await cluster.api.grant(agent.id, { user: 'holder', level: 'view' });
    const held = codeOf(new MusterClient({ url: replica.url, token }).turn(agent.turnId, { wait: 60 }));
    const [revoked, kept] = await Promise.all(
      [token, member.token].map((each) => stream({ url: replica.url, token: each })),
    );
    const closed = once(revoked, 'close');

    await agent.reaches('waiting');
    await member.muster.json(['tokens', 'revoke', 'laptop']);
    expect([(await closed)[0], kept.readyState]).toEqual([4401, kept.OPEN]);
    await cluster.api.answer(agent.id, { option: 'Yes' });
    expect(await held).toBe('E_UNAUTHENTICATED');
    expect(await member.muster.json(['tokens'])).toMatchObject([{ name: 'first' }]);

    await Promise.all([once(kept, 'close'), cluster.muster.json(['users', 'remove', 'holder'])]);
    expect(await codeOf(member.api.me())).toBe('E_UNAUTHENTICATED');
    await replica.kill();
  });

  test('login saves a token for its own host alone', async () => {
    const { token } = await cluster.addUser('traveller', 'viewer');
    const muster = cliIn({ env: { MUSTER_HOME: cluster.folder('laptop') } });
    expect((await muster(['login', cluster.url], { input: 'wrong\n' })).code).toBe(1);
    expect(await muster.json(['login', cluster.url], { input: `${token}\r\n` })).toMatchObject({
      name: 'traveller',
    });
    expect(await muster.json(['ls'])).toEqual(expect.any(Array));
    expect((await muster(['ls'], { env: { MUSTER_URL: 'http://muster.invalid' } })).stderr).toContain(
      'not sent to another host',
    );
  });

  test('a role changes at once, and the last admin stays one', async () => {
    const { api } = await cluster.addUser('climber', 'viewer');
    expect(await codeOf(cluster.api.setRole((await cluster.api.me()).name, 'member'))).toBe('E_LAST_ADMIN');
    await cluster.muster.json(['users', 'role', 'climber', 'admin']);
    expect(await codeOf(api.invite())).toBe('ok');
    const names = (await cluster.api.users()).map(({ name }) => name);
    expect(await cluster.api.users({ after: names[0], limit: 1 })).toMatchObject([{ name: names[1] }]);
  });
});

describe('limits', () => {
  test('failed logins are limited and audited, and those already at work carry on', async () => {
    const replica = await cluster.addCoordinator();
    const as = (token) => codeOf(new MusterClient({ url: replica.url, token }).me());
    await as(cluster.token);
    const codes = [];
    for (let guess = 0; guess < 32; guess++) codes.push(await as(`guess-${guess}`));
    expect([codes[29], codes[30], await as(cluster.token)]).toEqual([
      'E_UNAUTHENTICATED',
      'E_TOO_MANY',
      'ok',
    ]);
    const [latest] = await cluster.api.audit({ user: '(nobody)' });
    expect(latest.detail).toMatchObject({ code: 'E_UNAUTHENTICATED', address: '127.0.0.1' });
    await replica.kill();
  });

  test('a user has at most 100 streams open', async () => {
    const endpoint = { url: cluster.url, token: (await cluster.addUser('greedy')).token };
    const sockets = await Promise.all(Array.from({ length: 100 }, () => stream(endpoint)));
    expect(await codeOf(stream(endpoint))).toBe('E_TOO_MANY');
    for (const socket of sockets) socket.terminate();
    await eventually(async () => (await stream(endpoint)).terminate());
  });

  test('a session queues at most 1,000 turns, and a stop gives each its outcome', async () => {
    const agent = await cluster.demo(['--trust-dialog']);
    for (let batch = 0; batch < 50; batch++)
      await Promise.all(Array.from({ length: 20 }, () => agent.send('hello')));
    expect(await codeOf(agent.send('one more'))).toBe('E_QUEUE_FULL');
    await cluster.api.end(agent.id, 'stop');
    expect((await cluster.muster.json(['turns', '--all', '-s', agent.id])).map(({ state }) => state)).toEqual(
      Array(1000).fill('cancelled'),
    );
  });
});

describe("an agent's own credential", () => {
  /** The CLI as the agent would run it, with a person's login saved in the same home. */
  function inPane(agent, scrub = (env) => env) {
    return cliIn({ cwd: cluster.workDir, env: scrub(agent.seen('start')[0].env) });
  }

  test('it starts, prompts and ends children, and may do nothing that a person must decide', async () => {
    const parent = await cluster.demo([], { name: 'lead', mode: 'manual' });
    const stranger = await cluster.demo();
    await cluster.muster.json(['login', cluster.url, '--token', cluster.token]);
    const muster = inPane(parent);

    expect((await muster(['run', 'Hello', '--tool', 'demo'])).stdout).toBe('You said: Hello\n');
    const child = cluster.handle(await muster.json(['start', '[[ask]]', '--tool', 'demo']));
    expect(await child.reaches('waiting')).toMatchObject({ parentId: parent.id, owner: parent.owner });
    expect((await child.turns())[0].author).toBe(`${parent.owner}/lead`);

    const forbidden = [
      ['answer', 'Yes', '-s', child.id],
      ['keys', 'Enter', '-s', child.id],
      ['send', '/exit', '--command', '-s', child.id],
      ['send', 'hi', '-s', stranger.id],
      ['send', 'hi', '-s', parent.id],
      ['capture', '-s', stranger.id],
      ['start', '--tool', 'demo', '--env', 'A=b'],
      ['start', '--tool', 'demo', '--mode', 'accept-edits'],
      ['tokens', 'add', 'mine'],
    ].map((args) => muster(args));
    forbidden.push(muster(['start', '--tool', 'demo', '--', '--mode', 'bypass']));
    for (const { code, stderr } of await Promise.all(forbidden))
      expect([code, stderr]).toEqual([1, expect.stringMatching(/An agent/)]);
    expect((await muster(['stop'])).code).toBe(2);
    expect(await muster.json(['stop', '-s', child.id])).toMatchObject({ status: 'ended' });
  });

  test("it is found from tmux's variables alone, and dies with its session", async () => {
    const agent = await cluster.demo();
    const muster = inPane(agent, ({ HOME, TMUX, TMUX_PANE }) => ({ HOME, TMUX, TMUX_PANE }));
    expect(await muster.json(['whoami'])).toMatchObject({
      user: { agent: { sessionId: agent.id } },
      session: { step: 'pane' },
    });

    const { token } = JSON.parse(
      readFileSync(join(agent.seen('start')[0].env.MUSTER_PANE, 'credential.json'), 'utf8'),
    );
    const closed = once(await stream({ url: cluster.url, token }), 'close');
    await cluster.api.end(agent.id, 'stop');
    expect((await closed)[0]).toBe(4401);
    expect(await codeOf(new MusterClient({ url: cluster.url, token }).me())).toBe('E_UNAUTHENTICATED');
  });

  test('children keep to a plan mode, ten each, and two levels', async () => {
    const apiOf = ({ id }) => {
      const { token } = JSON.parse(
        readFileSync(join(cluster.worker.home, 'worker', 'sessions', id, 'credential.json'), 'utf8'),
      );
      return new MusterClient({ url: cluster.url, token });
    };
    const root = await cluster.demo([], { mode: 'plan' });
    const child = await apiOf(root).start({ tool: 'demo' });
    expect((await cluster.api.session(child.id, { wait: 30 })).mode).toBe('plan');
    const grandchild = await apiOf(child).start({ tool: 'demo' });
    expect(await codeOf(apiOf(grandchild).start({ tool: 'demo' }))).toBe('E_FORBIDDEN');

    const codes = await Promise.all(
      Array.from({ length: 11 }, () => codeOf(apiOf(root).start({ tool: 'demo' }))),
    );
    expect(codes.filter((code) => code === 'E_TOO_MANY')).toHaveLength(2);
  });
});

test('attach reaches another machine through another replica, audits each key, and follows the grant', async () => {
  const replica = await cluster.addCoordinator();
  await cluster.addWorker('far', { url: replica.url });
  const agent = await cluster.demo([], { machine: 'far' });
  const { token } = await cluster.addUser('visitor');
  const attach = async (level) => {
    await cluster.api.grant(agent.id, { user: 'visitor', level });
    const terminal = openTerminal(cluster);
    terminal.type(`MUSTER_TOKEN=${token} muster attach -s ${agent.id}`);
    await terminal.shows('manual mode');
    return terminal;
  };

  const watching = await attach('view');
  watching.type('unheard');
  const typing = await attach('control');
  typing.type('héllo');
  await watching.shows('● You said: héllo');
  const keys = await cluster.api.audit({ session: agent.id, user: 'visitor', action: 'keys' });
  expect([
    agent.prompts(),
    keys
      .map(({ detail }) => detail.typed)
      .toReversed()
      .join(''),
  ]).toEqual([['héllo'], 'héllo\r']);

  typing.tmux('send-keys', 'C-b', 'd');
  await typing.shows('Detached.');
  await cluster.api.grant(agent.id, { user: 'visitor', level: 'none' });
  await watching.shows('This needs view access');
});
