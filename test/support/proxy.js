import { once } from 'node:events';
import { connect, createServer } from 'node:net';

/** A TCP proxy on loopback, to stand for the network between a worker and its coordinator. */
export async function startProxy(target) {
  const sockets = new Set();
  const server = createServer({ noDelay: true }, (near) => {
    const far = connect({ port: Number(new URL(target).port), host: '127.0.0.1', noDelay: true });
    for (const [from, to] of [
      [near, far],
      [far, near],
    ]) {
      sockets.add(from);
      from.on('error', () => from.isCut || to.destroy()).on('close', () => sockets.delete(from));
      from.pipe(to);
    }
  });
  await once(server.listen(0, '127.0.0.1'), 'listening');

  return {
    url: `http://127.0.0.1:${server.address().port}`,
    /** The connections that are open now carry nothing more, and neither end is told. New ones work. */
    blackHole() {
      for (const socket of sockets) Object.assign(socket, { isCut: true }).unpipe().resume();
    },
    /** Nothing passes until the returned function is called. Then what was held up arrives. */
    stall() {
      const held = [...sockets];
      for (const socket of held) socket.pause();
      return () => held.forEach((socket) => socket.resume());
    },
    close() {
      server.close();
      for (const socket of sockets) socket.destroy();
    },
  };
}
