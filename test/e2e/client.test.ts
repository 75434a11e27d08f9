import { expect, test } from '@jest/globals';
import { followEvents } from '../../libs/client/src/public.js';
import { useCluster } from '../support/use-cluster.js';

const cluster = useCluster();

test('followEvents gives each event once and in order, through a crash of the coordinator', async () => {
  const agent = await cluster.demo();
  await agent.ask('before');
  let outages = 0;
  const following = (async () => {
    const seen = [];
    for await (const entry of followEvents(cluster.api, agent.id, { after: 1, onAway: () => outages++ })) {
      seen.push(entry);
      if (entry.event.kind === 'end') break;
    }
    return seen;
  })();
  await agent.ask('while it follows');
  await cluster.coordinator.kill();
  await cluster.coordinator.start();
  await agent.ask('after');
  await cluster.api.end(agent.id, 'stop');

  const seen = await following;
  expect(seen).toEqual(await cluster.api.events(agent.id, { after: 1, limit: seen.length }));
  expect(outages).toBe(1);
});

test('followEvents fails at once for a session that does not exist', async () => {
  await expect(followEvents(cluster.api, 'nothing').next()).rejects.toMatchObject({
    problem: { code: 'E_SESSION_NOT_FOUND' },
  });
});
