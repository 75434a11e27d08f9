import { once } from 'node:events';
import { get } from 'node:http';
import { describe, expect, test } from '@jest/globals';
import { openSocket } from '#client';
import { LinkPath } from '#protocol';
import { eventually } from '../support/eventually.js';
import { useCluster } from '../support/use-cluster.js';

const cluster = useCluster();

const openApi = async () => (await fetch(`${cluster.url}/openapi.json`)).json();
const codeOf = (request) =>
  request.then(
    () => 'allowed',
    (error) => error.problem.code,
  );

describe('nobody gets in by default', () => {
  test("sockets need the right kind of key, and a person's token is no machine key", async () => {
    const { url, token, worker } = cluster;
    const attempts = [
      ['/v1/stream', undefined],
      ['/v1/stream', worker.machine.key],
      [LinkPath.LEASE, token],
      [LinkPath.RELAY, token],
    ];
    const headers = { 'muster-worker': 'w-0000000000000000' };
    for (const [path, key] of attempts) {
      expect(await codeOf(openSocket({ url, token: key, headers }, path, () => undefined))).toBe(
        'E_UNAUTHENTICATED',
      );
    }
    const rival = { url, token: worker.machine.key, headers };
    expect(await codeOf(openSocket(rival, LinkPath.RELAY, () => undefined))).toBe('E_LEASE_HELD');
  });

  test.each([
    [{ host: 'rebound.example' }, 403],
    [{ origin: 'https://other.example' }, 403],
    [{ origin: 'null' }, 403],
    [{ host: 'localhost:9', origin: 'http://localhost:9' }, 200],
  ])('a request with %j gets %i', async (headers, status) => {
    const request = get(`${cluster.url}/v1/me`, {
      headers: { authorization: `Bearer ${cluster.token}`, ...headers },
    });
    const [response] = await once(request, 'response');
    expect(response.resume().statusCode).toBe(status);
  });
});

test("without a grant a member sees a session's status and no text, and each grant opens one step more", async () => {
  const agent = await cluster.demo([], { prompt: '[[ask:a private command]]' });
  await agent.reaches('waiting');
  const { api } = await cluster.addUser('member');
  expect(await api.session(agent.id)).toMatchObject({
    status: 'waiting',
    choice: null,
    workspace: null,
    pane: null,
  });
  expect(await codeOf(api.start({ tool: 'demo', machine: 'main' }))).toBe('E_FORBIDDEN');
  expect(await codeOf(api.invite())).toBe('E_FORBIDDEN');

  const allowed = {};
  for (const level of ['none', 'view', 'prompt', 'control']) {
    await cluster.api.grant(agent.id, { user: 'member', level });
    const attempts = {
      screen: api.screen(agent.id),
      events: api.events(agent.id),
      turn: api.turn(agent.turnId),
      send: api.send(agent.id, 'hi'),
      answer: api.answer(agent.id, { option: 'No' }),
      grant: api.grant(agent.id, { user: 'member', level: 'control' }),
    };
    const codes = await Promise.all(Object.values(attempts).map(codeOf));
    allowed[level] = Object.keys(attempts)
      .filter((_, at) => codes[at] !== 'E_FORBIDDEN')
      .join(' ');
  }
  expect(allowed).toEqual({
    none: '',
    view: 'screen events turn',
    prompt: 'screen events turn send',
    control: 'screen events turn send answer',
  });
});

test('no secret reaches a log, an answer or a stored row', async () => {
  const value = 'a-very-secret-value';
  const agent = await cluster.demo([], { env: { API_KEY: value } });
  await agent.ask('hello');
  await codeOf(cluster.api.start({ tool: 'demo', env: { API_KEY: `${value}\0` } }));

  const tables = await cluster.sql(`SELECT tablename FROM pg_tables WHERE schemaname = 'public'`);
  const rows = await Promise.all(tables.map(({ tablename }) => cluster.sql(`SELECT * FROM "${tablename}"`)));
  const everything = JSON.stringify([rows, await agent.show(), cluster.coordinator.log, cluster.worker.log]);
  const secrets = [value, cluster.token, cluster.worker.machine.key, new URL(cluster.databaseUrl).password];
  expect(secrets.filter((secret) => everything.includes(secret))).toEqual([]);

  const lines = `${cluster.coordinator.log}${cluster.worker.log}`.trim().split('\n');
  expect(lines.map((line) => JSON.parse(line))).toContainEqual(
    expect.objectContaining({ level: 'info', msg: 'started an agent' }),
  );
});

test('the OpenAPI document comes from the schemas', async () => {
  const { openapi, paths, components } = await openApi();
  const send = paths['/v1/sessions/{id}/turns'].post;
  expect(openapi).toBe('3.1.0');
  expect(send.requestBody.content['application/json'].schema.required).toEqual(['text']);
  expect(send.parameters.map(({ name }) => name)).toEqual(
    expect.arrayContaining(['id', 'wait', 'Idempotency-Key']),
  );
  expect(components.schemas.Turn.properties.state.enum).toContain('unconfirmed');
});

describe('/v1/stream', () => {
  async function stream(token = cluster.token) {
    const messages = [];
    const socket = await openSocket({ url: cluster.url, token }, '/v1/stream', (opening) =>
      opening.on('message', (text: Buffer) => messages.push(JSON.parse(text.toString()))),
    );
    cluster.cleanUps.push(() => socket.terminate());
    const got = (event) => messages.filter((message) => message.event === event).map(({ data }) => data);
    return { got, socket, say: (message) => socket.send(JSON.stringify(message)) };
  }

  test('a timeline resumes from its seq with no gap or repeat', async () => {
    const agent = await cluster.demo();
    const { got, say } = await stream();
    const sending = Promise.all(Array.from({ length: 20 }, (_, at) => agent.ask(`prompt ${at}`)));
    say({ event: 'follow', data: { session: agent.name, after: 2 } });
    await sending;
    const { seq } = await cluster.api.end(agent.id, 'finish');
    await eventually(() =>
      expect(got('entry').map((entry) => entry.seq)).toEqual(
        Array.from({ length: seq - 2 }, (_, at) => at + 3),
      ),
    );
  });

  test('a list starts with a snapshot and then follows changes', async () => {
    const agent = await cluster.demo();
    const { got, say } = await stream();
    say({ event: 'list' });
    await eventually(() =>
      expect(got('sessions')[0]).toContainEqual(expect.objectContaining({ id: agent.id, status: 'idle' })),
    );
    await cluster.api.end(agent.id, 'stop');
    await eventually(() =>
      expect(got('session')).toContainEqual(expect.objectContaining({ id: agent.id, status: 'ended' })),
    );
  });

  test('a bad or forbidden message gets a problem, and the stream stays open', async () => {
    const agent = await cluster.demo();
    const { got, say, socket } = await stream((await cluster.addUser('onlooker', 'viewer')).token);
    socket.send('{');
    say({ event: 'nope' });
    say({ event: 'follow', data: { session: 'nope' } });
    say({ event: 'follow', data: { session: agent.id } });
    const expected = ['E_MALFORMED', 'E_INVALID', 'E_SESSION_NOT_FOUND', 'E_FORBIDDEN'];
    await eventually(() => expect(got('problem').map(({ code }) => code)).toEqual(expected));
    expect([got('entry'), socket.readyState]).toEqual([[], socket.OPEN]);
  });
});
