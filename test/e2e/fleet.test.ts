import { execFileSync, spawnSync } from 'node:child_process';
import { once } from 'node:events';
import { readFileSync, rmSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { describe, expect, test } from '@jest/globals';
import { MusterClient, request } from '#client';
import { LinkPath } from '#protocol';
import { bareMachine } from '../support/bare-machine.js';
import { killAgents } from '../support/cluster.js';
import { eventually, isRunning } from '../support/eventually.js';
import { useCluster } from '../support/use-cluster.js';

const cluster = useCluster();

const pool = (label, capacity) => ({ args: ['--label', `pool=${label}`, '--capacity', `${capacity}`] });
const inPool = (label, api = cluster.api) => api.start({ tool: 'demo', labels: { pool: label } });
const machineNamed = async (name) => (await cluster.api.machines()).find((machine) => machine.name === name);

describe('placement', () => {
  test('racing replicas fill the least loaded machines, never past capacity, and the rest wait their turn', async () => {
    const [replica] = await Promise.all([
      cluster.addCoordinator(),
      cluster.addWorker('a', pool('race', 2)),
      cluster.addWorker('b', pool('race', 3)),
    ]);
    const apis = [cluster.api, new MusterClient({ url: replica.url, token: cluster.token })];
    const first = [await inPool('race'), await inPool('race')];
    expect(new Set(first.map(({ machine }) => machine))).toEqual(new Set(['a', 'b']));

    const raced = await Promise.all(Array.from({ length: 12 }, (_, at) => inPool('race', apis[at % 2])));
    const load = async () =>
      (await cluster.api.machines())
        .filter(({ labels }) => labels.pool === 'race')
        .map(({ sessions }) => sessions);
    const queued = raced
      .filter(({ status }) => status === 'queued')
      .toSorted((a, b) => a.createdAt.localeCompare(b.createdAt));
    expect([await load(), queued.length]).toEqual([[2, 3], 9]);
    const turn = await cluster.api.send(queued[0].id, 'hello');
    expect(turn).toMatchObject({ held: 'no-machine', reason: 'waiting for a machine: a is full, b is full' });

    await cluster.api.end(first[0].id, 'stop');
    expect((await cluster.api.turn(turn.id, { wait: 30 })).reply).toBe('You said: hello');
    expect(await load()).toEqual([2, 3]);
    for (const { id } of queued.slice(1))
      expect(await cluster.api.end(id, 'stop')).toMatchObject({ status: 'ended', machine: null });
    await replica.kill();
  });

  test('a member waits for a machine that they may use, and a shared one starts agents in the mode that asks', async () => {
    const member = await cluster.addUser('member');
    await cluster.addWorker('private', pool('team', 5));
    const session = await member.muster.json(['start', '--tool', 'demo', '--label', 'pool=team']);
    expect(session).toMatchObject({
      status: 'queued',
      detail: expect.stringContaining('no machine that its owner may use'),
    });

    await cluster.addWorker('shared', { args: ['--share', ...pool('team', 5).args] });
    expect(await member.muster.json(['wait'])).toMatchObject({
      status: 'idle',
      machine: 'shared',
      mode: 'manual',
    });
    expect(await machineNamed('shared')).toMatchObject({
      shared: true,
      capacity: 5,
      toolVersions: { demo: expect.stringMatching(/^\d/) },
    });
  });

  test("--share refuses a home that holds a person's login", async () => {
    const { muster, token } = await cluster.addUser('careless');
    await muster.json(['login', cluster.url, '--token', token]);
    expect(await muster(['worker', '--share'])).toMatchObject({
      code: 1,
      stderr: expect.stringContaining("holds a person's login"),
    });
  });

  test("a project's sessions get its defaults, and each a worktree of its own", async () => {
    const repo = cluster.folder('work/origin');
    writeFileSync(join(repo, 'file'), 'content');
    const git = (...args) =>
      execFileSync('git', ['-C', repo, '-c', 'user.name=t', '-c', 'user.email=t@example.com', ...args]);
    for (const command of ['init -q -b trunk', 'add .', 'commit -qm first']) git(...command.split(' '));
    await cluster.addWorker('builder', pool('app', 5));
    await cluster.muster.json([
      'projects',
      'add',
      'app',
      '--repo',
      repo,
      '--tool',
      'demo',
      '--mode',
      'plan',
      '--label',
      'pool=app',
    ]);

    const started = await Promise.all(
      [
        ['--project', 'app'],
        ['--repo', repo],
      ].map((where) => cluster.muster.json(['start', ...where])),
    );
    for (const { id } of started) {
      const session = await cluster.api.session(id, { wait: 30 });
      expect(session).toMatchObject({
        status: 'idle',
        machine: 'builder',
        mode: 'plan',
        branch: `muster-${id}`,
        repo,
      });
      expect(readFileSync(join(session.workspace, 'file'), 'utf8')).toBe('content');
    }
    expect((await cluster.muster(['start', '--tool', 'demo', '--repo', '/no/such/repo'])).stderr).toContain(
      '/no/such/repo does not exist',
    );
    for (const outside of ['/etc', 'file:///etc']) {
      const { stderr } = await cluster.muster(['start', '--tool', 'demo', '--repo', outside]);
      expect(stderr).toContain('outside the roots');
    }
    expect(
      (await cluster.muster(['start', '--tool', 'demo', '--repo', 'https://me:secret@example.com/a'])).stderr,
    ).toContain('no credentials');
  });
});

describe('taking a machine out', () => {
  test('a drained machine keeps its sessions and takes no new ones until that is undone', async () => {
    await cluster.addWorker('tired', pool('drain', 5));
    const running = cluster.handle(await inPool('drain'));
    await cluster.muster.json(['machines', 'drain', 'tired']);
    const waiting = cluster.handle(await inPool('drain'));
    expect([waiting.detail, (await running.ask('hello')).state]).toEqual([
      'waiting for a machine: tired is draining',
      'done',
    ]);
    await cluster.muster.json(['machines', 'drain', 'tired', '--undo']);
    await waiting.reaches('idle');
  });

  test('removing one needs force while it has sessions, cuts its link, gives each turn an outcome, and kills no agent', async () => {
    const worker = await cluster.addWorker('doomed');
    const agent = await cluster.demo([], { machine: 'doomed' });
    await agent.send('[[work:60000]]', { wait: 30, until: 'delivered' });
    await agent.send('queued');
    expect((await cluster.muster(['machines', 'remove', 'doomed'])).stderr).toContain('--force');

    await cluster.muster.json(['machines', 'remove', 'doomed', '--force']);
    await eventually(() => expect(worker.log).toContain('machine key is missing or not known'));
    expect((await agent.turns()).map(({ state }) => state)).toEqual(['interrupted', 'cancelled']);
    expect([
      (await agent.show()).status,
      await machineNamed('doomed'),
      isRunning(agent.seen('start')[0].pid),
    ]).toEqual(['ended', undefined, true]);
    await worker.kill();
  });
});

describe('an offline machine', () => {
  test('is marked in the one list, is never lost, and its turns wait or expire', async () => {
    const worker = await cluster.addWorker('laptop');
    const [away, here] = await Promise.all([cluster.demo([], { machine: 'laptop' }), cluster.demo()]);
    process.kill(worker.pid, 'SIGSTOP');
    const withdrawn = await away.send('withdrawn');
    await eventually(async () => expect((await away.show()).offline).toBe(true));
    expect((await cluster.muster(['cancel', withdrawn.id])).stderr).toContain('The cancel waits');

    const stale = await cluster.muster.json(['send', 'stale', '--expires-in', '0.2', '-s', away.id]);
    const kept = await away.send('kept');
    expect(kept).toMatchObject({ state: 'queued', held: 'offline' });
    expect(await away.ended(stale)).toMatchObject({
      state: 'cancelled',
      reason: expect.stringContaining('expired'),
    });
    const listed = await cluster.muster.json(['ls']);
    expect([away, here].map(({ id }) => listed.find((each) => each.id === id))).toMatchObject([
      { status: 'idle', offline: true },
      { offline: false },
    ]);

    process.kill(worker.pid, 'SIGCONT');
    await away.ended(kept);
    expect([away.prompts(), (await away.ended(withdrawn)).state]).toEqual([['kept'], 'cancelled']);
  });

  test('a turn that expires while the worker has it is not typed', async () => {
    const agent = await cluster.demo(['--discard-input-ms', '3000']);
    expect((await agent.send('stale', { expiresIn: 0.3, wait: 30 })).state).toBe('cancelled');
    await agent.ask('fresh');
    expect(agent.prompts()).toEqual(['fresh']);
  });
});

test('an older worker is told what to do, and one on another protocol gets no sessions', async () => {
  const { id, endpoint } = await bareMachine(cluster, 'ancient');
  const report = {
    machine: { id, name: 'ancient' },
    version: '0.0.1',
    protocol: 0,
    capabilities: ['tool-session'],
    shared: false,
  };
  const more = {
    labels: { pool: 'old' },
    roots: [],
    tools: [{ id: 'demo', installed: true }],
    panes: [],
    backlog: 3,
    future: true,
  };
  const unsynced = [{ root: '~/.muster/worker', runs: 2, linked: true }];
  const { notices } = await request(endpoint, 'POST', LinkPath.APPS, {
    body: { ...report, ...more, unsynced },
  });

  expect(notices).toMatchObject([{ level: 'update', text: expect.stringContaining('Install Muster') }]);
  expect(await machineNamed('ancient')).toMatchObject({ notices, unsynced });
  expect((await inPool('old')).detail).toContain('ancient is on another version');
});

test('a replica that shuts down answers its held requests, and retention deletes only old, ended timelines', async () => {
  const [old, live] = await Promise.all([cluster.demo(), cluster.demo([], { prompt: '[[ask]]' })]);
  await cluster.api.end(old.id, 'stop');
  await live.reaches('waiting');
  const longAgo = `UPDATE "Session" SET meta = meta || '{"updatedAt": "2000-01-01T00:00:00.000Z"}' WHERE id = ANY($1)`;
  await cluster.sql(longAgo, [[old.id, live.id]]);
  const replica = await cluster.addCoordinator({ MUSTER_EVENT_RETENTION_DAYS: '30', MUSTER_LOG: 'debug' });
  await eventually(async () => expect(await old.events()).toEqual([]));
  expect(await live.events()).not.toEqual([]);

  const held = new MusterClient({ url: replica.url, token: cluster.token }).send(live.id, 'held', {
    wait: 600,
  });
  await eventually(async () => expect(await live.turns()).toHaveLength(2));
  const exited = once(replica.run.child, 'exit');
  replica.run.child.kill('SIGTERM');
  expect([(await held).state, (await exited)[0]]).toEqual(['queued', 0]);
});

test('retention deletes the steps of old, ended drives, and keeps their verdicts', async () => {
  await cluster.sql(
    `WITH drives AS (
      INSERT INTO "Drive" (id, "machineId", "ownerId", author, goal, spec, "wantsTab", record, state, "takesCalls",
        "lastAsk", ignored, result, "createdAt", "endedAt")
      SELECT d.id, m.id, m."ownerId", 'admin', 'A goal', '{}', false, false, 'ended', false,
        1, '[]', '{"verdict": "yes"}', '2000-01-01', now() - days * interval '1 day'
      FROM "Machine" m, (VALUES ('old', 31), ('recent', 29)) d (id, days) WHERE m.name = 'main' RETURNING id),
    asks AS (INSERT INTO "DriveAsk" SELECT id, 1, '{}' FROM drives)
    INSERT INTO "DriveCall" ("driveId", seq, step) SELECT id, 0, '{}' FROM drives`,
  );
  const replica = await cluster.addCoordinator({ MUSTER_EVENT_RETENTION_DAYS: '30' });
  for (const table of ['DriveCall', 'DriveAsk'])
    await eventually(async () =>
      expect(await cluster.sql(`SELECT "driveId" FROM "${table}"`)).toEqual([{ driveId: 'recent' }]),
    );
  expect(await cluster.api.drives()).toContainEqual(expect.objectContaining({ id: 'old', verdict: 'yes' }));
  await replica.kill();
});

test("retention deletes old records that were set aside, and their machine's count falls", async () => {
  await cluster.sql(
    `INSERT INTO "SetAside" ("machineId", seq, record, reason, at)
    SELECT m.id, days, 'null', 'unreadable', now() - days * interval '1 day'
    FROM "Machine" m, unnest(ARRAY[29, 31]) days WHERE m.name = 'main'`,
  );
  expect((await machineNamed('main')).setAside).toBe(2);
  const replica = await cluster.addCoordinator({ MUSTER_EVENT_RETENTION_DAYS: '30' });
  await eventually(async () => expect((await machineNamed('main')).setAside).toBe(1));
  expect(await cluster.sql(`SELECT seq::int FROM "SetAside"`)).toEqual([{ seq: 29 }]);
  await replica.kill();
});

const canMount = spawnSync('unshare', ['-m', 'true']).status === 0;

/* oxlint-disable jest/no-standalone-expect -- the rule does not know a conditional `test` */
// Only root can make a small file system to fill.
(canMount ? test : test.skip)(
  'a full disk refuses new calls clearly, and the journal is whole afterwards',
  async () => {
    const home = cluster.folder('cramped');
    execFileSync('mount', ['-t', 'tmpfs', '-o', 'size=2m', 'none', home]);
    cluster.cleanUps.push(() => {
      killAgents(home);
      spawnSync('umount', ['-l', home]);
    });
    const worker = await cluster.addWorker('cramped');
    const agent = await cluster.demo([], { machine: 'cramped' });
    await agent.ask('before');

    expect(() => writeFileSync(join(home, 'filler'), Buffer.alloc(4_000_000))).toThrow('ENOSPC');
    const refused = async () => {
      expect(await agent.ask('x'.repeat(9000))).toMatchObject({
        state: 'failed',
        reason: expect.stringMatching(/not typed.*disk is full/),
      });
      await expect(cluster.api.start({ tool: 'demo', machine: 'cramped' })).rejects.toThrow(
        /disk is full.*Free some space/,
      );
      await expect(cluster.api.keys(agent.id, { keys: ['Up'] })).rejects.toThrow('disk is full');
    };
    await refused();
    await worker.kill();
    await worker.start();
    await refused();

    rmSync(join(home, 'filler'));
    await agent.ask('after');
    await worker.kill();
    await worker.start();
    await agent.ask('restarted');
    expect([agent.prompts(), worker.log.includes('damaged line')]).toEqual([
      ['before', 'after', 'restarted'],
      false,
    ]);
  },
);

describe('what is left behind', () => {
  test('a session that waits for a machine ends when that machine is removed', async () => {
    await cluster.addWorker('brief', pool('brief', 5));
    await cluster.muster.json(['machines', 'drain', 'brief']);
    const waiting = cluster.handle(await cluster.api.start({ tool: 'demo', machine: 'brief' }));
    await cluster.muster.json(['machines', 'remove', 'brief']);
    expect([waiting.status, (await waiting.show()).status]).toEqual(['queued', 'ended']);
  });

  test("a removed user's machine is drained, and their agent is not relaunched", async () => {
    const { api } = await cluster.addUser('leaver');
    await cluster.addWorker('leavers', { owner: 'leaver', args: ['--share'] });
    const agent = cluster.handle(await api.start({ tool: 'demo', machine: 'leavers', relaunch: true }));
    await cluster.muster.json(['users', 'remove', 'leaver']);
    await agent.ask('[[exit:1]]');
    await agent.reaches('exited');
    expect(await agent.events()).toContainEqual({
      kind: 'log',
      message: expect.stringMatching(/^Not relaunched/),
    });
    expect((await machineNamed('leavers')).draining).toBe(true);
  });
});
