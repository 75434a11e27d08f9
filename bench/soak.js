import { once } from 'node:events';
import { readdirSync, statSync } from 'node:fs';
import { join } from 'node:path';
import { setTimeout as sleep } from 'node:timers/promises';
import { Redis } from 'ioredis';
import { openSocket } from '#client';
import { seedEvents } from '../test/support/seed.js';
import { megabytesOf, printRows } from './measure.js';

const MINUTES = Number(process.env.BENCH_MINUTES ?? 20);
const BACKLOG = 100_000;

/** A client stops reading in the middle of a long timeline. It must be dropped, and miss nothing when it is back. */
async function stall(cluster) {
  const { id } = await cluster.session({ tool: 'demo' });
  await seedEvents(cluster, id, BACKLOG);
  let after = 0;
  const hear = (text) => {
    if (JSON.parse(text).data.seq !== ++after) throw new Error(`entry ${after} was missed`);
  };
  const follow = async () => {
    const socket = await openSocket(cluster.api.endpoint, '/v1/stream', (opening) =>
      opening.on('message', hear),
    );
    socket.send(JSON.stringify({ event: 'follow', data: { session: id, after } }));
    return socket.on('error', () => undefined);
  };
  const slow = await follow();
  const closed = once(slow, 'close');
  slow.pause();
  await sleep(60_000);
  slow.resume();
  await closed;
  const droppedAt = after;
  const again = await follow();
  while (after < BACKLOG) await sleep(100);
  again.terminate();
  console.log(
    `\nA client that stopped reading was dropped at entry ${droppedAt}, and resumed up to ${after}.`,
  );
}

/** Four agents take turns, and each is replaced after twenty. */
export default async function bench(cluster) {
  const redis = new Redis(process.env.TEST_REDIS_URL);
  cluster.cleanUps.push(() => redis.disconnect());
  const began = Date.now();
  let turns = 0;
  const lane = async () => {
    while (Date.now() - began < MINUTES * 60_000) {
      const agent = await cluster.session({ tool: 'demo' });
      for (let at = 0; at < 20; at++, turns++) {
        const { state } = await agent.ask('hello '.repeat(200));
        if (state !== 'done') throw new Error(`a turn is ${state}`);
        await sleep(500);
      }
      await cluster.api.end(agent.id, 'finish', { wait: 30 });
    }
  };

  const home = cluster.folder('main', 'worker');
  const kilobytes = () =>
    readdirSync(home, { recursive: true }).reduce(
      (sum, file) => sum + (statSync(join(home, file), { throwIfNoEntry: false })?.size ?? 0) / 1024,
      0,
    );
  const watch = async () => {
    const rows = [];
    for (let fifth = 1; fifth <= 5; fifth++) {
      await sleep(began + fifth * MINUTES * 12_000 - Date.now());
      const usage = [cluster.coordinator, cluster.worker].flatMap(({ pid }) => [
        megabytesOf(pid),
        readdirSync(`/proc/${pid}/fd`).length,
      ]);
      rows.push([(fifth * MINUTES) / 5, turns, ...usage, await redis.dbsize(), kilobytes()]);
    }
    return rows;
  };
  const [rows] = await Promise.all([watch(), stall(cluster), ...Array.from({ length: 4 }, lane)]);
  printRows(
    [
      'Minute',
      'turns',
      'coordinator MB',
      'its files',
      'worker MB',
      'its files',
      'Redis keys',
      'worker home KB',
    ],
    rows,
  );
}
