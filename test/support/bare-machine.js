import { once } from 'node:events';
import { openSocket, request } from '#client';
import { LinkPath, newId } from '#protocol';

/** Joins and takes the lease as a worker does, and leaves the talking to the test. */
export async function bareMachine(cluster, name, url = cluster.url) {
  const { id, key } = await cluster.api.join({
    token: (await cluster.api.invite()).token,
    name,
    hostname: name,
  });
  const endpoint = { url, token: key, headers: { 'muster-worker': newId('worker') } };
  const welcomes = [];
  const lease = await openSocket(endpoint, LinkPath.LEASE, (socket) =>
    welcomes.push(once(socket, 'message')),
  );
  await Promise.all(welcomes);
  cluster.cleanUps.push(() => lease.terminate());
  const send = (records) => request(endpoint, 'POST', LinkPath.UPLINK, { body: { records } });
  return { id, key, endpoint, lease, send };
}
