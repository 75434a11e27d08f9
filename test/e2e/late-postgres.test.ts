import { once } from 'node:events';
import { connect, createServer } from 'node:net';
import { join } from 'node:path';
import { pipeline } from 'node:stream';
import { expect, test } from '@jest/globals';
import { eventually } from '../support/eventually.js';
import { useCluster } from '../support/use-cluster.js';

const cluster = useCluster({ worker: null });

/** A server that passes connections on to the real Postgres while its `isUp` is set, and else drops them. */
function standIn() {
  const { hostname, port } = new URL(cluster.databaseUrl);
  const server = createServer((near) =>
    server.isUp ? pipeline(near, connect(Number(port), hostname), near, () => undefined) : near.destroy(),
  );
  cluster.cleanUps.push(() => void server.close());
  return server;
}

/** Starts a coordinator on that address, calls `comeUp` once it waits, and gives its log when it has been ready. */
async function readyAfter(address, comeUp) {
  const starting = cluster.addCoordinator({
    DATABASE_URL: Object.assign(new URL(cluster.databaseUrl), address).href,
  });
  const daemon = cluster.daemons.at(-1);
  await Promise.race([
    starting,
    eventually(() => expect(daemon.log).toContain('cannot reach Postgres'), 60_000),
  ]);
  comeUp();
  const { url } = await starting;
  await eventually(async () => expect((await fetch(`${url}/readyz`)).status).toBe(200));
  await daemon.kill();
  return daemon.log;
}

test('a coordinator waits for a Postgres that takes no connections yet, and says so once', async () => {
  const server = standIn();
  await once(server.listen(0, '127.0.0.1'), 'listening');
  const address = { hostname: '127.0.0.1', port: server.address().port };
  const log = await readyAfter(address, () => (server.isUp = true));
  expect(log.match(/cannot reach Postgres/g)).toHaveLength(1);
});

test('and for one whose Unix socket is not there yet', async () => {
  const server = Object.assign(standIn(), { isUp: true });
  const address = { port: 5432, search: `host=${cluster.dir}` };
  const log = await readyAfter(address, () => server.listen(join(cluster.dir, '.s.PGSQL.5432')));
  expect(log).toContain('ENOENT');
});

test('but not for a database that does not exist', async () => {
  const DATABASE_URL = Object.assign(new URL(cluster.databaseUrl), { pathname: 'none' }).href;
  await expect(cluster.addCoordinator({ DATABASE_URL })).rejects.toThrow('createdb');
  expect(cluster.daemons.at(-1).log).not.toContain('trying again');
});
