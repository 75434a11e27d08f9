import { expect, test } from '@jest/globals';
import { useForge, writeFiles } from '../support/forge.js';

const forge = useForge();
const { cluster } = forge;

const stoppedAt = (cap) => ({ outcome: 'stopped', detail: `it reached its cap of ${cap}` });

test.each([
  [{ costUsd: 0.8 }, '$0.8'],
  [{ tokens: 220 }, '220 tokens'],
  [{ turns: 2 }, '2 turns'],
])('the cap %j stops a run between turns, and cancels the rest', async (budget, cap) => {
  const agent = await cluster.demo([], { budget });
  for (const cost of [0.7, 0.1, 5]) await agent.send(`[[work:200]][[usage:100,10,${cost}]]`);
  expect(await agent.reaches('ended')).toMatchObject({
    ...stoppedAt(cap),
    usage: { inputTokens: 200, turns: 2 },
  });
  expect((await agent.turns()).map(({ state }) => state)).toEqual(['done', 'done', 'cancelled']);
});

test('a time cap stops a turn that is under way, with no handoff, and a resume renews it', async () => {
  const repo = forge.project();
  const ran = await cluster.muster([
    'run',
    '[[work:600000]]',
    '--tool',
    'coder',
    '--repo',
    repo.url,
    '--pr',
    '--max-time',
    '3',
    '--name',
    'slow',
  ]);
  expect(ran).toMatchObject({ code: 1, stderr: expect.stringContaining('its cap of 3 s') });
  expect(await cluster.api.session('slow')).toMatchObject({
    ...stoppedAt('3 s'),
    handoff: { reason: 'run-stopped' },
  });
  await cluster.api.resume('slow');
  expect((await cluster.api.send('slow', 'again', { wait: 30 })).state).toBe('done');
});

test('an idle cap counts only while the agent has nothing to do', async () => {
  const agent = await cluster.demo([], { budget: { idleSeconds: 0.3 }, prompt: '[[work:1000]]' });
  expect(await agent.reaches('ended')).toMatchObject(stoppedAt('0.3 s idle'));
  expect((await agent.turns())[0].state).toBe('done');
});

test('a run that is complete within its turns is done', async () => {
  expect(await cluster.muster(['run', 'hello', '--tool', 'demo', '--max-turns', '1'])).toMatchObject({
    code: 0,
  });
});

test('a cost cap on a tool that reports no price is refused at the start', async () => {
  writeFiles(forge.worker.home, { 'tools/unpriced.yaml': 'extends: demo\nreports: {cost: false}\n' });
  const before = await cluster.api.sessions({ ended: true });
  expect(await cluster.muster(['start', '--tool', 'unpriced', '--max-cost', '$5'])).toMatchObject({
    code: 1,
    stderr: expect.stringMatching(/reports no price.*--max-tokens/),
  });
  expect(await cluster.api.sessions({ ended: true })).toHaveLength(before.length);
});

test('usage adds up by session, user and project, shows an unknown cost as unknown, and keeps to what one may view', async () => {
  const repo = forge.project();
  await cluster.api.setProject({ name: 'shop', repo: repo.url });
  const since = new Date().toISOString();
  const [priced, unpriced] = await Promise.all([
    forge.agent(repo, { name: 'priced' }),
    forge.agent(repo, { name: 'unpriced' }),
  ]);
  await priced.ask('[[usage:1000,10,0.25]]');
  await cluster.api.signal(priced.id, 'usage', '{"inputTokens": 500, "costUsd": 0.25}');
  await unpriced.ask('[[usage:7,3]]');

  const [first, second] = await cluster.muster.json(['usage', '--since', since]);
  expect([first, second.name, 'costUsd' in second]).toMatchObject([
    { name: 'priced', inputTokens: 1500, costUsd: 0.5 },
    'unpriced',
    false,
  ]);
  expect((await cluster.muster(['usage', '--by', 'project', '--since', since])).stdout).toMatch(
    /\nshop +2 +2 +1,507 +13 +0 +0 +\$0\.50\+\n$/,
  );
  expect(await cluster.api.usage({ by: 'user', since })).toMatchObject([
    { name: priced.owner, sessions: 2, unpriced: 1 },
  ]);
  expect(await (await cluster.addUser('stranger')).api.usage()).toEqual([]);
});
