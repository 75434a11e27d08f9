import { once } from 'node:events';
import { describe, expect, test } from '@jest/globals';
import { Redis } from 'ioredis';
import { openSocket, request } from '#client';
import { migrate } from '#db';
import { LinkPath, newId, queuePrefix } from '#protocol';
import { removeServices, startRedis } from '../../apps/cli/src/services/index.js';
import { relayConnector } from '../../apps/worker/src/link/relay-connector.js';
import { bareMachine } from '../support/bare-machine.js';
import { newDatabase, sql } from '../support/cluster.js';
import { eventually } from '../support/eventually.js';
import { useCluster } from '../support/use-cluster.js';

const cluster = useCluster();

describe('the relay', () => {
  test("a machine's Redis user reaches its own keys and no others", async () => {
    const { id, key, endpoint } = await bareMachine(cluster, 'nosy');
    const Connector = relayConnector(endpoint, new AbortController().signal, () => undefined);
    const redis = new Redis({ Connector, username: id, password: key });
    cluster.cleanUps.push(() => redis.disconnect());

    expect(await redis.set(`${queuePrefix(id)}:own`, '1')).toBe('OK');
    const other = `${queuePrefix(cluster.worker.machine.id)}:calls:wait`;
    const attempts = [
      redis.lrange(other, 0, -1),
      redis.lpush(other, 'job'),
      redis.eval(`return redis.call('LPUSH', '${other}', 'job')`, 0),
      redis.scan(0),
      redis.publish('muster:changes', 'x'),
      redis.acl('LIST'),
    ];
    const refusals = await Promise.all(attempts.map((attempt) => attempt.catch((error) => error.message)));
    expect(refusals).toEqual(
      attempts.map(() => expect.stringMatching(/NOPERM|can't access|no permissions/i)),
    );
  });

  test("a worker's BullMQ needs no command or key that its Redis user lacks", async () => {
    await (await cluster.demo()).ask('hello');
    const admin = new Redis(process.env.TEST_REDIS_URL!);
    const refused = await admin.acl('LOG', 1000).finally(() => admin.disconnect());
    const own = refused
      .map((entry) => JSON.stringify(entry))
      .filter((entry) => entry.includes(`user=${cluster.worker.machine.id}`));
    // ioredis offers CLIENT subcommands as it connects, and does without them.
    expect(own.filter((entry) => !entry.includes('"object","client'))).toEqual([]);
  });

  test("it cuts a machine's oldest connection at the ninth, and one that sends too much", async () => {
    const { id, key, endpoint } = await bareMachine(cluster, 'greedy');
    const Connector = relayConnector(endpoint, new AbortController().signal, () => undefined);
    const clients: Redis[] = [];
    cluster.cleanUps.push(() => clients.forEach((client) => client.disconnect()));
    while (clients.length < 9) {
      clients.push(new Redis({ Connector, username: id, password: key, retryStrategy: () => null }));
      await once(clients.at(-1)!, 'ready');
    }
    await eventually(() =>
      expect(clients.map(({ status }) => status)).toEqual(['end', ...Array(8).fill('ready')]),
    );

    const flood = Array.from({ length: 64 }, () =>
      clients[1]!.set(`${queuePrefix(id)}:big`, Buffer.alloc(512 * 1024)),
    );
    await expect(Promise.all(flood)).rejects.toThrow('Connection is closed');
    expect(await clients[2]!.ping()).toBe('PONG');
  });

  test('it refuses to serve a Redis whose default user has no password', async () => {
    const dir = cluster.folder('open-redis');
    const { url } = await startRedis(dir);
    cluster.cleanUps.push(() => removeServices(dir));
    const replica = await cluster.addCoordinator({ REDIS_URL: url });
    const wrong = Object.assign(new URL(url), { password: 'wrong' }).href;
    await expect(cluster.addCoordinator({ REDIS_URL: wrong })).rejects.toThrow('Redis refuses the password');
    const admin = new Redis(url);
    await admin.acl('SETUSER', 'default', 'nopass').finally(() => admin.disconnect());
    await expect(cluster.addCoordinator({ REDIS_URL: url })).rejects.toThrow('default user has no password');

    const { endpoint } = await bareMachine(cluster, 'refused', replica.url);
    let closed!: Promise<unknown[]>;
    await openSocket(endpoint, LinkPath.RELAY, (socket) => void (closed = once(socket, 'close')));
    expect(String((await closed)[1])).toContain('default user has no password');
    await replica.kill();
  });
});

describe('the uplink', () => {
  async function sessionOn(machine) {
    const agent = await cluster.demo();
    await cluster.sql('UPDATE "Session" SET "machineId" = $1 WHERE id = $2', [machine.id, agent.id]);
    const line = (seq, message = `line ${seq}`) => ({
      seq,
      record: { type: 'event', sessionId: agent.id, event: { kind: 'log', message } },
    });
    const lines = async () =>
      (await agent.events()).flatMap((event) => (event.kind === 'log' ? event.message : []));
    return { agent, line, lines };
  }

  test('remarks of many machines share commits, and one bad batch costs the others nothing', async () => {
    const machines = await Promise.all(
      ['a', 'b', 'c', 'd'].map((name) => bareMachine(cluster, `chatty-${name}`)),
    );
    const sessions = await Promise.all(machines.map(sessionOn));
    const numbers = Array.from({ length: 30 }, (_, at) => 1 + at);
    const spoil = (at, seq) => {
      if (at === 2 && seq % 5 === 0) return sessions[0].line(seq, 'from a stranger');
      return sessions[at].line(seq, at === 3 && seq % 5 === 0 ? 'nul \0' : undefined);
    };
    const otherChanges = async () => {
      for (const _ of numbers) await cluster.api.autopilot(sessions[0].agent.id, true);
    };
    await Promise.all([
      otherChanges(),
      ...machines.map(async (machine, at) => {
        for (const seq of numbers) await machine.send([spoil(at, seq)]);
      }),
    ]);

    const own = async ({ lines }) => (await lines()).filter((line) => /^line|stranger/.test(line));
    const all = numbers.map((seq) => `line ${seq}`);
    const good = all.filter((_, at) => at % 5 !== 4);
    expect(await Promise.all(sessions.map(own))).toEqual([all, all, good, good]);
    const entries = await cluster.api.events(sessions[0].agent.id, { after: 0 });
    expect(entries.map(({ seq }) => seq)).toEqual(entries.map((_, at) => 1 + at));
    expect(await sessions[0].agent.show()).toMatchObject({
      seq: entries.length,
      updatedAt: entries.at(-1).at,
    });
  });

  test('records that are resent, also at once and through another replica, are taken once', async () => {
    const machine = await bareMachine(cluster, 'resender');
    const { line, lines } = await sessionOn(machine);
    const replica = await cluster.addCoordinator();
    const viaReplica = (records) =>
      request({ ...machine.endpoint, url: replica.url }, 'POST', LinkPath.UPLINK, { body: { records } });

    for (let seq = 1; seq < 20; seq++) {
      const batch = [line(seq), line(seq + 1)];
      await Promise.all([machine.send(batch), viaReplica(batch), machine.send([line(seq)])]);
    }
    expect(await lines()).toEqual(Array.from({ length: 20 }, (_, at) => `line ${at + 1}`));
  });

  test('a turn whose machine is removed before it reports ends, also in a session that has ended', async () => {
    const machine = await bareMachine(cluster, 'leaver');
    const { agent } = await sessionOn(machine);
    const turn = await agent.send('hello');
    const stopping = cluster.api.end(agent.id, 'stop');
    const [{ id: callId }] = await eventually(async () => {
      const calls = await cluster.sql(`SELECT id FROM "Call" WHERE "sessionId" = $1 AND tool = 'pane.stop'`, [
        agent.id,
      ]);
      expect(calls).toHaveLength(1);
      return calls;
    });
    await machine.send([
      { seq: 1, record: { type: 'result', callId, outcome: { ok: true, result: { ok: true } } } },
    ]);
    expect(await stopping).toMatchObject({ status: 'ended', openTurns: 1 });
    await cluster.api.removeMachine('leaver');
    expect((await cluster.api.turn(turn.id)).state).toBe('unconfirmed');
  });

  test("one machine cannot answer another's call", async () => {
    const machine = await bareMachine(cluster, 'forger');
    const agent = await cluster.demo(['--discard-input-ms', '2000']);
    const turn = await agent.send('hello');
    const [{ id: callId }] = await cluster.sql('SELECT id FROM "Call" WHERE "turnId" = $1', [turn.id]);
    const outcome = { ok: false, error: { code: 'E_CALL_FAILED', detail: 'forged', fix: '' } };
    await machine.send([{ seq: 1, record: { type: 'result', callId, outcome } }]);
    expect((await agent.ended(turn)).state).toBe('done');
  });

  test('a bad record is set aside and reported, and those around it are taken', async () => {
    const machine = await bareMachine(cluster, 'sloppy');
    const { agent, line, lines } = await sessionOn(machine);
    const stranger = await cluster.demo();
    const ack = await machine.send([
      line(1),
      { seq: 2, record: { type: 'from-the-future' } },
      line(3, 'nul \0 and half \ud800'),
      { seq: 4, record: { ...line(4).record, sessionId: stranger.id } },
      {
        seq: 5,
        record: { type: 'turn', sessionId: agent.id, turnId: newId('turn'), progress: { state: 'done' } },
      },
      line(6),
    ]);
    expect(ack).toMatchObject({ acknowledged: 6, setAside: [{ seq: 2 }, { seq: 4 }, { seq: 5 }] });
    expect(await lines()).toEqual(['line 1', 'nul  and half \ufffd', 'line 6']);
    expect((await stranger.events()).map(({ kind }) => kind)).not.toContain('log');
    expect(await cluster.api.machines()).toContainEqual(
      expect.objectContaining({ name: 'sloppy', setAside: 3 }),
    );
  });
});

test('turns sent at once through two replicas are each numbered, typed and answered once', async () => {
  const agent = await cluster.demo();
  const replica = await cluster.addCoordinator();
  const send = (url, text) =>
    request({ url, token: cluster.token }, 'POST', `/v1/sessions/${agent.id}/turns`, { body: { text } });
  await Promise.all(
    Array.from({ length: 40 }, (_, at) => send(at % 2 ? cluster.url : replica.url, `prompt ${at}`)),
  );

  await eventually(async () => expect((await agent.show()).openTurns).toBe(0));
  const turns = await agent.turns();
  expect(turns.map(({ number, state }) => [number, state])).toEqual(
    Array.from({ length: 40 }, (_, at) => [at + 1, 'done']),
  );
  expect(agent.prompts()).toEqual(turns.map(({ text }) => text));
});

describe('migrations', () => {
  test('replicas that start together apply each one once', async () => {
    const url = await newDatabase();
    const applied = await Promise.all([migrate(url), migrate(url), migrate(url)]);
    const ledger = await sql(url, 'SELECT migration_name AS name FROM _prisma_migrations ORDER BY 1');
    expect(applied.flat()).toEqual(ledger.map(({ name }) => name));
    expect(ledger).not.toEqual([]);
  });

  test('a database from a newer version is refused', async () => {
    const url = await newDatabase();
    await migrate(url);
    await sql(
      url,
      `INSERT INTO _prisma_migrations (id, checksum, migration_name) VALUES ('x', 'x', '9999_later')`,
    );
    await expect(migrate(url)).rejects.toThrow('a newer Muster wrote this database');
  });
});
