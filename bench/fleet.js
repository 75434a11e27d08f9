import { setTimeout as sleep } from 'node:timers/promises';
import { openSocket } from '#client';
import { seedSessions } from '../test/support/seed.js';
import { bareCalls } from './bare-calls.js';
import { inParallel, megabytesOf, percentile, printRows, watchCpu } from './measure.js';
import { simulateMachine } from './simulated-machine.js';

const MACHINES = 200;
const SESSIONS_EACH = 50;
const EVENTS_A_SECOND = Number(process.env.BENCH_EVENTS ?? 10_000);
const WARM_UP_MS = 5000;
const RUN_MS = 15_000;

async function followSome(cluster, sessions, delays) {
  for (let client = 0; client < 100; client++) {
    const hear = (text) => {
      const sentAt = Number(/"text":"(\d+) /.exec(text)?.[1]);
      if (sentAt >= delays.from) delays.push(Date.now() - sentAt);
    };
    const socket = await openSocket(cluster.api.endpoint, '/v1/stream', (opening) =>
      opening.on('message', hear),
    );
    for (let at = 0; at < 10; at++)
      socket.send(
        JSON.stringify({ event: 'follow', data: { session: sessions[(client * 10 + at) * 10].id } }),
      );
    cluster.cleanUps.unshift(() => socket.terminate());
  }
}

/** Events come at their own pace, each from a session at random, whether or not the coordinator keeps up. */
async function events(cluster, sessions, machines) {
  const delays = Object.assign([], { from: Infinity });
  await followSome(cluster, sessions, delays);
  const began = Date.now();
  delays.from = began + WARM_UP_MS;
  const shares = watchCpu(cluster.coordinator.pid, process.pid);
  let sent = 0;
  while (Date.now() - began < WARM_UP_MS + RUN_MS) {
    for (const due = ((Date.now() - began) * EVENTS_A_SECOND) / 1000; sent < due; sent++) {
      const { id: sessionId, machineId } = sessions[Math.floor(Math.random() * sessions.length)];
      // The time at which it was due, so that a generator which lags hides no delay.
      const text = `${began + Math.floor((1000 * sent) / EVENTS_A_SECOND)} `.padEnd(150, 'x');
      machines
        .get(machineId)
        .spool.push({ type: 'event', sessionId, event: { kind: 'driver', event: { type: 'text', text } } });
    }
    await sleep(5);
  }
  while ([...machines.values()].some(({ spool }) => spool.size > 0)) await sleep(10);
  const seconds = (Date.now() - began) / 1000;
  const cpu = shares();
  const [{ count }] = await cluster.sql(
    `SELECT count(*)::int FROM "Event" WHERE event -> 'event' ->> 'type' = 'text'`,
  );
  if (count !== sent) throw new Error(`${sent} events were sent, and ${count} stored`);
  printRows(
    [
      '200 machines, 10,000 sessions',
      'stored/s',
      'median ms to a client',
      'p99',
      "coordinator's % of a core",
      "generator's %",
      'MB',
    ],
    [
      [
        `${EVENTS_A_SECOND} events/s offered`,
        count / seconds,
        percentile(delays, 0.5),
        percentile(delays, 0.99),
        ...cpu,
        megabytesOf(cluster.coordinator.pid),
      ],
    ],
  );
}

async function rateOf(work) {
  await inParallel(1000, 32, work);
  const began = performance.now();
  await inParallel(3000, 32, work);
  return 3000 / ((performance.now() - began) / 1000);
}

async function turns(cluster, sessions) {
  let next = 0;
  const whole = await rateOf(async () => {
    const { state } = await cluster.api.send(sessions[(next++ * 37) % sessions.length].id, 'hello', {
      wait: 60,
    });
    if (state !== 'done') throw new Error(`a turn is ${state}`);
  });
  const bare = await rateOf(await bareCalls(cluster, sessions[0].machineId));
  printRows(
    ['32 in flight', 'a second', '% of bare'],
    [
      ['Whole turns', whole, (100 * whole) / bare],
      ['Bare BullMQ calls', bare, 100],
    ],
  );
}

export default async function bench(cluster) {
  const template = await cluster.demo();
  await template.ask('hello');
  await cluster.api.session(template.id, { wait: 10 });
  const machines = new Map(
    (await inParallel(MACHINES, 8, (at) => simulateMachine(cluster, `box-${at}`))).map((each) => [
      each.id,
      each,
    ]),
  );
  for (const machineId of machines.keys())
    await seedSessions(cluster, template.id, SESSIONS_EACH, { machineId });
  await cluster.sql('ANALYZE');
  const sessions = await cluster.sql(
    `SELECT id, "machineId" FROM "Session" WHERE name LIKE 'seed-%' ORDER BY id`,
  );
  await events(cluster, sessions, machines);
  await turns(cluster, sessions);
}
