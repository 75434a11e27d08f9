import { cpSync } from 'node:fs';
import { join } from 'node:path';
import { describe, expect, test } from '@jest/globals';
import { Redis } from 'ioredis';
import { MusterClient } from '#client';
import { Daemon } from '../support/cli.js';
import { killAgents } from '../support/cluster.js';
import { eventually, isRunning } from '../support/eventually.js';
import { startProxy } from '../support/proxy.js';
import { useCluster } from '../support/use-cluster.js';

const cluster = useCluster();

const isOffline = (agent) => eventually(async () => expect((await agent.show()).offline).toBe(true));

describe('the worker is killed', () => {
  test('it takes back the same agent, and a reply that came meanwhile reaches its turn', async () => {
    const agent = await cluster.demo();
    const turn = await agent.send('[[work:700]][[say:made it]]', { wait: 30, until: 'delivered' });
    await cluster.worker.kill();
    await isOffline(agent);
    const waiting = await agent.send('next');
    expect(waiting).toMatchObject({ state: 'queued', held: 'offline' });
    await agent.shows('● made it');

    await cluster.worker.start();
    expect(await agent.ended(turn)).toMatchObject({
      state: 'done',
      reply: 'made it',
      replySource: 'channel',
    });
    expect((await agent.ended(waiting)).reply).toBe('You said: next');
    expect(agent.seen('start')).toHaveLength(1);
  });

  test('between the paste and a working Enter, the send carries on and pastes nothing again', async () => {
    const agent = await cluster.demo(['--ignore-enter-ms', '1500']);
    const turn = await agent.send('hello');
    await agent.shows('❯ hello');
    await cluster.worker.kill();

    await cluster.worker.start();
    expect((await agent.ended(turn)).reply).toBe('You said: hello');
    expect(agent.prompts()).toEqual(['hello']);
    expect(agent.seen('paste')).toHaveLength(1);
  });

  test('with the paste still unread, the send carries on and pastes nothing again', async () => {
    const agent = await cluster.demo();
    await agent.ask('warm');
    const [{ pid }] = agent.seen('start');
    process.kill(pid, 'SIGSTOP');
    // tmux wakes a stopped pane process, so the agent is held by stopping it over and over.
    const holding = setInterval(() => process.kill(pid, 'SIGSTOP'), 1);
    const turn = await agent.send('hello', { wait: 0.5 });
    await cluster.worker.kill();
    clearInterval(holding);
    process.kill(pid, 'SIGCONT');

    await cluster.worker.start();
    expect((await agent.ended(turn)).reply).toBe('You said: hello');
    expect(agent.prompts()).toEqual(['warm', 'hello']);
  });

  test('after Enter and before any proof, the turn is settled from the evidence', async () => {
    const agent = await cluster.demo(['--late-ms', '1000']);
    const turn = await agent.send('hello');
    await eventually(() => expect(agent.seen('paste')).toHaveLength(1));
    await eventually(() => expect(agent.tmux('capture-pane', '-p')).not.toMatch(/─\n❯ hello/));
    await cluster.worker.kill();

    await cluster.worker.start();
    expect((await agent.ended(turn)).reply).toBe('You said: hello');
    expect(agent.prompts()).toEqual(['hello']);
    expect(await agent.turns()).toHaveLength(1);
  });

  test('again and again in a stream of prompts, none is lost, doubled or moved', async () => {
    const agents = await Promise.all([1, 2, 3].map(() => cluster.demo()));
    const texts = Array.from({ length: 60 }, (_, at) => `prompt ${at}`);
    await cluster.worker.kill();
    await isOffline(agents[0]);
    for (const text of texts) await Promise.all(agents.map((agent) => agent.send(text)));

    for (const count of [3, 11, 19, 27, 35, 43]) {
      const restarted = cluster.worker.start().catch(() => undefined);
      await eventually(() => expect(agents[0].seen('paste').length).toBeGreaterThanOrEqual(count));
      await cluster.worker.kill();
      await restarted;
    }
    await cluster.worker.start();

    for (const agent of agents) {
      await cluster.api.session(agent.id, { wait: 60 });
      expect(agent.prompts()).toEqual(texts);
      expect((await agent.turns()).map(({ reply }) => reply)).toEqual(
        texts.map((text) => `You said: ${text}`),
      );
      const entries = await cluster.api.events(agent.id, { after: 0, limit: 1000 });
      expect(entries.map(({ seq }) => seq)).toEqual(entries.map((_, at) => at + 1));
    }
  });
});

describe('the coordinator and Redis', () => {
  test('a waiting command rides out a coordinator that is killed mid-turn', async () => {
    const agent = await cluster.demo();
    const waiting = cluster.muster(['send', '[[work:1500]][[say:made it]]', '-s', agent.id, '--wait']);
    await eventually(() => expect(agent.prompts()).toHaveLength(1));
    await cluster.coordinator.kill();
    await cluster.coordinator.start();

    expect(await waiting).toMatchObject({ code: 0, stdout: 'made it\n' });
    expect((await agent.ask('next')).state).toBe('done');
    expect(agent.prompts()).toHaveLength(2);
  });

  test('a job that Redis loses is enqueued again from Postgres', async () => {
    const agent = await cluster.demo();
    const redis = new Redis(process.env.TEST_REDIS_URL);
    const prefix = `muster:${cluster.worker.machine.id}:calls`;
    process.kill(cluster.worker.pid, 'SIGSTOP');
    const turn = await agent.send('hello');
    await eventually(async () => expect(await redis.llen(`${prefix}:wait`)).toBe(1));
    await redis.del(await redis.keys(`${prefix}:*`));
    redis.disconnect();
    process.kill(cluster.worker.pid, 'SIGCONT');

    expect((await agent.ended(turn)).state).toBe('done');
    expect(agent.prompts()).toEqual(['hello']);
  });

  test('a coordinator that has forgotten a delivery cannot have the turn typed again', async () => {
    const agent = await cluster.demo();
    const turn = await agent.ask('hello');
    await agent.reaches('idle');
    await cluster.sql(`UPDATE "Turn" SET state = 'queued', reply = NULL WHERE id = $1`, [turn.id]);
    await cluster.sql(`UPDATE "Session" SET "openTurns" = 1 WHERE id = $1`, [agent.id]);

    expect((await agent.ended(turn)).state).toBe('done');
    expect(agent.prompts()).toEqual(['hello']);
  });

  test('a second replica takes a turn, and sees it end through the first', async () => {
    const agent = await cluster.demo();
    const replica = await cluster.addCoordinator();
    const api = new MusterClient({ url: replica.url, token: cluster.token });
    // Shorter than the backstop, so only the notice from the other replica can end the wait.
    for (const text of ['one', 'two', 'three'])
      expect((await api.send(agent.id, text, { wait: 4 })).state).toBe('done');
    await replica.kill('SIGTERM');
    expect((await replica.run.done).code).toBe(0);
  });
});

describe('the link', () => {
  test('a half-open link is noticed, and the turn goes once the worker has a new one', async () => {
    const proxy = await startProxy(cluster.url);
    await cluster.addWorker('remote', { url: proxy.url });
    const agent = await cluster.demo([], { machine: 'remote' });
    proxy.blackHole();
    expect((await agent.ask('hello')).state).toBe('done');
    expect(agent.prompts()).toEqual(['hello']);
    proxy.close();
  });

  test('one home runs one worker, and one machine key has one live worker', async () => {
    const twin = await cluster.muster(['worker']);
    expect(twin).toMatchObject({ code: 1, stderr: expect.stringContaining('already running') });

    const home = cluster.folder('copy');
    cpSync(join(cluster.worker.home, 'worker', 'machine.json'), join(home, 'worker', 'machine.json'));
    await expect(new Daemon(['worker'], { HOME: cluster.dir, MUSTER_HOME: home }).start()).rejects.toThrow(
      'Another worker holds',
    );
    expect((await (await cluster.demo()).ask('hello')).state).toBe('done');
  });
});

describe('tmux', () => {
  test('while it does not answer for 3 s, nothing is ended or announced', async () => {
    const agent = await cluster.demo();
    await agent.ask('warm');
    const server = Number(agent.tmux('display', '-p', '#{pid}'));
    process.kill(server, 'SIGSTOP');
    const turn = await agent.send('hello', { wait: 3 }).finally(() => process.kill(server, 'SIGCONT'));
    expect(turn.state).toBe('dispatched');

    expect((await agent.ended(turn)).state).toBe('done');
    const statuses = (await agent.events()).flatMap((event) => (event.kind === 'status' ? event.status : []));
    expect(new Set([...statuses, 'working'])).toEqual(new Set(['starting', 'idle', 'working']));
  });

  test('when its server dies, sessions are lost and new ones start', async () => {
    const agent = await cluster.demo();
    const turn = await agent.send('[[work:60000]]', { wait: 30, until: 'delivered' });
    process.kill(Number(agent.tmux('display', '-p', '#{pid}')), 'SIGKILL');

    await agent.reaches('lost');
    expect(await agent.ended(turn)).toMatchObject({ state: 'failed', reason: "the agent's pane is gone" });
    expect((await (await cluster.demo()).ask('hello')).state).toBe('done');
  });

  test("after a reboot, sessions are lost, and stopping one leaves a new session's pane alone", async () => {
    const old = await cluster.demo();
    await cluster.worker.kill();
    killAgents(cluster.worker.home);
    await cluster.worker.start();
    await old.reaches('lost');

    const fresh = await Promise.all([1, 2, 3].map(() => cluster.demo()));
    expect(await cluster.muster.json(['stop', '-s', old.id])).toMatchObject({
      status: 'ended',
      outcome: 'stopped',
    });
    expect(fresh.map((agent) => isRunning(agent.seen('start')[0].pid))).toEqual([true, true, true]);
  });
});
