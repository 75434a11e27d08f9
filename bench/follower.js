import { openSocket } from '#client';

/** A client of `/v1/stream`. `next(holds)` gives the time at which it next hears of such an event. */
export async function follow(cluster, { id, seq }) {
  let awaited;
  const socket = await openSocket(cluster.api.endpoint, '/v1/stream', (opening) =>
    opening.on(
      'message',
      (text) => awaited?.holds(JSON.parse(text).data.event) && awaited.resolve(Date.now()),
    ),
  );
  socket.send(JSON.stringify({ event: 'follow', data: { session: id, after: seq } }));
  cluster.cleanUps.push(() => socket.terminate());
  return { next: (holds) => new Promise((resolve) => (awaited = { holds, resolve })) };
}
