import { expect, test } from '@jest/globals';
import { eventually } from '../support/eventually.js';
import { startSite } from '../support/site.js';
import { useCluster } from '../support/use-cluster.js';

const cluster = useCluster({ worker: null });

test('an allowed origin that listens is a dev server until it has been driven, and then an app', async () => {
  const [allowed, stopped, unlisted] = await Promise.all([1, 2, 3].map(() => startSite({ '/': 'Home' })));
  cluster.cleanUps.push(allowed.stop, stopped.stop, unlisted.stop);
  await cluster.addWorker('main', { args: [allowed, stopped].flatMap(({ url }) => ['--allow-origin', url]) });
  const reported = async () => ({
    devServers: (await cluster.api.machines())[0].devServers,
    apps: (await cluster.api.apps()).map(({ url }) => url),
  });
  const devServers = [allowed, stopped].map(({ url }) => ({ url, port: Number(new URL(url).port) }));
  await eventually(async () => expect(await reported()).toEqual({ devServers, apps: [] }));
  expect(allowed.hits).toEqual([]);

  await stopped.stop();
  await cluster.muster.json(['drive', '--url', allowed.url, '--wait']);
  await eventually(async () => expect(await reported()).toEqual({ devServers: [], apps: [allowed.url] }));
});
