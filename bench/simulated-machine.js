import { Worker } from 'bullmq';
import { Redis } from 'ioredis';
import { CALL_QUEUE, queuePrefix } from '#protocol';
import { relayConnector } from '../dist/apps/worker/src/link/relay-connector.js';
import { Spool } from '../dist/apps/worker/src/link/spool.js';
import { Table } from '../dist/apps/worker/src/store/store.js';
import { Uplink } from '../dist/apps/worker/src/link/uplink.js';
import { bareMachine } from '../test/support/bare-machine.js';

/** A worker's own lease, relay, queue, spool and uplink, with no disk, and agents that answer at once. */
export async function simulateMachine(cluster, name) {
  const { id, key, endpoint } = await bareMachine(cluster, name);
  const stopping = new AbortController();
  const spool = new Spool({ table: () => new Table(() => undefined) });
  const uplink = new Uplink(spool, { endpoint, signal: stopping.signal, on() {} });

  const connection = new Redis({
    Connector: relayConnector(endpoint, stopping.signal, () => undefined),
    username: id,
    password: key,
    maxRetriesPerRequest: null,
    disableClientInfo: true,
    retryStrategy: () => null,
  });
  const answered = new Set();
  const answer = ({ id: callId, args: { sessionId, turnId } }) => {
    if (answered.has(callId)) return;
    answered.add(callId);
    for (const progress of turnId
      ? [{ state: 'delivered' }, { state: 'done', reply: 'ok', replySource: 'channel' }]
      : [])
      spool.push({ type: 'turn', sessionId, turnId, progress });
    spool.push({ type: 'result', callId, outcome: { ok: true, result: { held: null } } });
  };
  const worker = new Worker(CALL_QUEUE, async ({ data }) => data.calls.forEach(answer), {
    connection,
    prefix: queuePrefix(id),
  });
  for (const emitter of [worker, connection]) emitter.on('error', () => undefined);
  await worker.waitUntilReady();
  cluster.cleanUps.unshift(() => {
    stopping.abort();
    void worker.close(true).catch(() => undefined);
    connection.disconnect();
  });
  return { id, spool, uplink };
}
