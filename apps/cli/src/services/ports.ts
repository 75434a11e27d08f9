import { randomInt } from 'node:crypto';
import { once } from 'node:events';
import { createServer, type AddressInfo } from 'node:net';
import { until } from './until.js';

export const LOOPBACK = '127.0.0.1';

/** A killed server holds its port for a moment after it leaves the process table. */
const PORT_RELEASE_MS = 300;

/** The preferred port if it is free on loopback, else any free one. */
export async function freePort(preferred = 0): Promise<number> {
  return bindOnce(preferred).catch(() => bindOnce(0));
}

/** The port a server had before if that is free, else a new one that it is likely to keep. */
export async function serverPort(previous?: number): Promise<number> {
  if (previous && (await until(async () => (await freePort(previous)) === previous, PORT_RELEASE_MS))) {
    return previous;
  }
  // Outgoing connections take ports from 32768 up, and could take ours while the server is down.
  return freePort(randomInt(20_000, 32_768));
}

async function bindOnce(port: number): Promise<number> {
  // A client that is retrying the dead server may connect, and would keep `close` waiting.
  const server = createServer((socket) => socket.destroy()).listen(port, LOOPBACK);
  await once(server, 'listening');
  const bound = (server.address() as AddressInfo).port;
  await once(server.close(), 'close');
  return bound;
}
