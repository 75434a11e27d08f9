import { expect, test } from '@jest/globals';
import { eventually } from '../support/eventually.js';
import { useCluster } from '../support/use-cluster.js';

const cluster = useCluster({ worker: { args: ['--capacity', '1', '--label', 'os=linux'] } });

async function restart(...flags) {
  await cluster.worker.kill('SIGTERM');
  Object.assign(cluster.worker, { args: ['worker', ...flags], log: '' });
  await cluster.worker.start();
  const [{ roots, capacity, labels }] = await cluster.api.machines();
  return { roots, capacity, labels };
}

test('a restart with no flags keeps the roots, the capacity and the labels, and says so', async () => {
  expect(await restart()).toEqual({ roots: [cluster.workDir], capacity: 1, labels: { os: 'linux' } });
  expect(cluster.worker.log).toMatch(/Keeping the last start's .*--capacity=1/);
});

test('flags that are given replace them all, and it says what it drops', async () => {
  expect(await restart('--root', cluster.workDir, '--name', 'other')).toEqual({
    roots: [cluster.workDir],
    capacity: null,
    labels: {},
  });
  expect(cluster.worker.log).toContain("Dropping the last start's --label=os=linux --capacity=1.");
  expect(cluster.worker.log).toContain('joined as main, and keeps that name');
});

test('--fresh goes back to the defaults, for later starts too', async () => {
  expect((await restart('--fresh')).roots).toEqual([cluster.dir]);
  expect((await restart()).roots).toEqual([cluster.dir]);
});

test("doctor checks the worker with the machine's key where nobody is logged in", async () => {
  const env = { MUSTER_URL: '', MUSTER_TOKEN: '' };
  const checks = await cluster.muster.json(['doctor'], { env });
  expect(checks.filter(({ name }) => /^(coordinator|login|worker|tool demo)$/.test(name))).toMatchObject([
    { name: 'coordinator', state: 'ok' },
    { name: 'worker', state: 'ok' },
    { name: 'tool demo', state: 'ok' },
  ]);
});

test('a dialog keeps its place in the inbox through a restart', async () => {
  const agent = await cluster.demo([], { dir: cluster.dir });
  await agent.send('[[ask]]');
  const before = await agent.reaches('waiting');
  await restart();
  await eventually(async () => expect((await agent.show()).choice.id).not.toBe(before.choice.id));
  expect(await agent.show()).toMatchObject({ needSince: before.needSince, intent: '[[ask]]' });
});
