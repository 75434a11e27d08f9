import { expect, test } from '@jest/globals';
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
