import { rmSync } from 'node:fs';
import { expect, test } from '@jest/globals';
import { killAgents } from '../support/cluster.js';
import { eventually } from '../support/eventually.js';
import { useCluster } from '../support/use-cluster.js';

const cluster = useCluster();

const conversationOf = async (agent) =>
  (await agent.events()).find(({ kind }) => kind === 'session-update').sessionId;

test.each([
  ['an exit', (agent) => agent.ask('[[exit:1]]')],
  ['a stop', (agent) => cluster.api.end(agent.id, 'stop')],
  [
    'a reboot',
    async (agent) => {
      await cluster.worker.kill();
      killAgents(cluster.worker.home);
      await cluster.worker.start();
      await agent.reaches('lost');
    },
  ],
])(
  'after %s, resume continues the same conversation with the same variables and mode',
  async (_name, lose) => {
    const agent = await cluster.demo([], { env: { KEPT: 'yes' } });
    await agent.ask('first');
    await cluster.api.setMode(agent.id, 'plan');
    await lose(agent);
    await eventually(() => cluster.muster.json(['resume', '-s', agent.id]));

    expect((await agent.ask('second')).reply).toBe('You said: second');
    expect(agent.seen('start')).toMatchObject([
      {},
      { args: expect.arrayContaining(['--resume', await conversationOf(agent)]), env: { KEPT: 'yes' } },
    ]);
    expect(await agent.show()).toMatchObject({ mode: 'plan', outcome: 'running' });
  },
);

test('a session with no conversation is not resumed, and stays as it was', async () => {
  const agent = await cluster.demo();
  const stopped = await cluster.api.end(agent.id, 'stop');
  await expect(cluster.api.resume(agent.id)).rejects.toThrow('no conversation was begun');
  expect(await agent.show()).toEqual(stopped);
});

test('relaunch keeps the queue, never retypes the turn that died, and gives up after three', async () => {
  const agent = await cluster.demo([], { relaunch: true });
  const texts = ['[[work:300]][[exit:1]]', 'survivor', '[[exit:2]]', '[[exit:3]]', '[[exit:4]]', 'too late'];
  for (const text of texts) await agent.send(text);
  await eventually(async () => expect(await agent.show()).toMatchObject({ status: 'exited', openTurns: 0 }));

  expect((await agent.turns()).map(({ state }) => state)).toEqual([
    'failed',
    'done',
    'failed',
    'failed',
    'failed',
    'failed',
  ]);
  expect([agent.prompts(), agent.seen('start').length]).toEqual([texts.slice(0, -1), 4]);
});

test('a worker killed in the middle of a mode change finishes it before any turn goes', async () => {
  const agent = await cluster.demo(['--stall-ms', '300']);
  const changing = cluster.api.setMode(agent.id, 'plan').catch(() => undefined);
  await eventually(() => expect(agent.seen('mode')).not.toEqual([]));
  await cluster.worker.kill();
  const turn = await agent.send('hello');

  await cluster.worker.start();
  await Promise.all([agent.ended(turn), changing]);
  expect(agent.seen('prompt')).toMatchObject([{ text: 'hello', mode: 'plan' }]);
});

test('a relaunch does not take up a looser mode that was set by hand', async () => {
  const agent = await cluster.demo([], { relaunch: true, mode: 'accept-edits' });
  await cluster.api.setMode(agent.id, 'plan');
  agent.tmux('send-keys', 'BTab');
  await eventually(async () => expect((await agent.show()).mode).toBe('manual'));
  await agent.ask('[[exit:1]]');
  await eventually(() => expect(agent.seen('start')).toHaveLength(2));
  await agent.ask('again');
  expect(agent.seen('prompt').at(-1)).toMatchObject({ text: 'again', mode: 'plan' });
});

test('a run ends as stopped when its agent dies and cannot be relaunched', async () => {
  const dir = cluster.folder('work', 'doomed');
  const agent = await cluster.demo([], { relaunch: true, dir });
  rmSync(dir, { recursive: true });
  await agent.ask('[[exit:1]]');
  await eventually(async () =>
    expect(await agent.show()).toMatchObject({ status: 'exited', outcome: 'stopped' }),
  );
  expect(await agent.events()).toContainEqual({
    kind: 'log',
    message: expect.stringMatching(/^Relaunching/),
  });
});

test('a name means the session that has it now, also when a newer one has had it since', async () => {
  const older = await cluster.demo([], { name: 'twice' });
  await older.ask('hello');
  await cluster.api.end(older.id, 'stop');
  await cluster.api.end((await cluster.demo([], { name: 'twice' })).id, 'stop');
  await cluster.api.resume(older.id);
  expect((await cluster.api.session('twice')).id).toBe(older.id);
});
