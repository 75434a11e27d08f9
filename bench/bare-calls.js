import { fork } from 'node:child_process';
import { once } from 'node:events';
import { fileURLToPath } from 'node:url';
import { Queue, QueueEvents, Worker } from 'bullmq';
import { Redis } from 'ioredis';
import { Database } from '#db';

const connect = () => new Redis(process.env.TEST_REDIS_URL, { maxRetriesPerRequest: null });
const SELF = fileURLToPath(import.meta.url);

/** The floor for a turn: a BullMQ job that another process runs, between one insert and one update through Prisma. */
export async function bareCalls(cluster, machineId) {
  const child = fork(SELF);
  await once(child, 'message');
  const db = new Database(cluster.databaseUrl);
  const connection = connect();
  const [queue, events] = [new Queue('bare', { connection }), new QueueEvents('bare', { connection })];
  queue.setMaxListeners(0);
  await events.waitUntilReady();
  cluster.cleanUps.unshift(async () => {
    child.kill();
    await Promise.all([events.close(), queue.close(), db.close()]);
    connection.disconnect();
  });
  return async () => {
    const { id } = await db.call.create({
      data: { id: crypto.randomUUID(), machineId, tool: 'bare', deadline: new Date(Date.now() + 60_000) },
    });
    const outcome = await (await queue.add('call', { id })).waitUntilFinished(events);
    await db.call.update({ where: { id }, data: { outcome, answeredAt: new Date() } });
  };
}

if (process.argv[1] === SELF) {
  await new Worker('bare', async () => ({ ok: true }), {
    connection: connect(),
    concurrency: 32,
  }).waitUntilReady();
  process.send('ready');
}
