// The limits of a drive that take minutes, with a process whose clock is hurried from outside.
import { expect, test } from '@jest/globals';
import { TOOL_SESSION_LIMITS } from '#protocol';
import { CART, useShop } from '../support/shop.js';
import { useCluster } from '../support/use-cluster.js';

const shop = useShop();
const cluster = useCluster({ worker: null });

const preload = (code) => ({ NODE_OPTIONS: `--import=data:text/javascript,${encodeURIComponent(code)}` });
const addWorker = (name, env) => cluster.addWorker(name, { args: ['--allow-origin', shop.url], env });
const start = (machine, spec, query) =>
  cluster.api.startDrive({ machine, spec: { url: shop.url, ...spec } }, query);
const ended = ({ id }) => cluster.api.drive(id, { wait: 60 });

test('a drive that gets no call for ten minutes ends, and the next has the browser', async () => {
  // Longer than the gap between sweeps, whose jobs are no calls.
  const soon = preload(`
    const { setTimeout } = globalThis;
    globalThis.setTimeout = Object.defineProperties(
      (run, ms, ...args) => setTimeout(run, ms === ${TOOL_SESSION_LIMITS.IDLE_MS} ? 3000 : ms, ...args),
      Object.getOwnPropertyDescriptors(setTimeout),
    );`);
  await addWorker('idle', soon);
  const [idle, next] = [await start('idle', { mode: 'platform' }), await start('idle', { plan: CART })];
  expect([await ended(idle), await ended(next)]).toMatchObject([
    { ok: false, verdict: 'unknown', summary: 'No call came for ten minutes.', takesCalls: false },
    { verdict: 'yes' },
  ]);
});

const GONE = { ok: false, verdict: 'unknown', summary: 'Its machine has gone away.' };

/** A running drive and a queued one, on a machine whose worker has then been killed. */
async function strand(name) {
  const worker = await addWorker(name);
  const drives = [await start(name, { mode: 'platform' }), await start(name, { plan: CART }, { wait: 0 })];
  await worker.kill();
  return { worker, drives };
}

test('the drives of a machine that is removed end', async () => {
  const { drives } = await strand('removed');
  await cluster.api.removeMachine('removed');
  expect(await Promise.all(drives.map(ended))).toMatchObject([GONE, GONE]);
});

test('the drives of a machine that has been silent for ten minutes end, and are not run when it is back', async () => {
  const { worker, drives } = await strand('silent');
  // A coordinator judges no machine in its own first minute.
  const fast = preload('const { now } = Date, began = now(); Date.now = () => began + 10 * (now() - began);');
  const replica = await cluster.addCoordinator(fast);
  await cluster.sql(
    `UPDATE "Machine" SET "reportedAt" = now() - interval '10 minutes' WHERE name = 'silent'`,
  );
  expect(await Promise.all(drives.map(ended))).toMatchObject([GONE, GONE]);
  await replica.kill();

  await worker.start();
  expect([(await ended(await start('silent', { plan: CART }))).verdict, shop.app.clicks]).toEqual(['yes', 1]);
  expect(await Promise.all(drives.map(ended))).toMatchObject([GONE, GONE]);
});
