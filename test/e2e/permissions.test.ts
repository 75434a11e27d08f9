import { once } from 'node:events';
import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { beforeAll, expect, test } from '@jest/globals';
import { openSocket, request } from '#client';
import { LinkPath } from '#protocol';
import { bareMachine } from '../support/bare-machine.js';
import { useCluster } from '../support/use-cluster.js';

const cluster = useCluster();

const USERS = 'viewer member';
const EVERYONE = 'nobody viewer member agent machine';

/**
 * Every route and socket, with a request for it and who is let in. The session, turn, machine, user and
 * project that they name are the admin's, and `agent` is the credential of another of the admin's sessions.
 */
const ROUTES = {
  'GET /healthz': [EVERYONE],
  'GET /readyz': [EVERYONE],
  'POST /v1/machines/join': ['', { token: 'wrong' }],
  'POST /v1/login': ['', { token: 'wrong' }],
  'POST /v1/login/links': [USERS],
  'POST /v1/logout': [USERS],
  'GET /v1/sessions/{id}/controls': [''],
  'GET /metrics': [''],
  'GET /v1/me': [`${USERS} agent`],
  'GET /v1/users': [USERS],
  'POST /v1/users': ['', { name: 'new' }],
  'POST /v1/users/{name}/role': ['', { role: 'viewer' }],
  'POST /v1/users/{name}/remove': [''],
  'GET /v1/tokens': [USERS],
  'POST /v1/tokens': ['', { name: 'new', user: 'target' }],
  'POST /v1/tokens/revoke': ['', { name: 'first', user: 'target' }],
  'GET /v1/audit': [USERS],
  'GET /v1/inbox': [USERS],
  'GET /v1/projects': [USERS],
  'POST /v1/projects': ['', { name: 'new', repo: '/new' }],
  'POST /v1/projects/{name}/remove': [''],
  'GET /v1/webhooks': [''],
  'POST /v1/webhooks': ['', { name: 'new', url: 'https://receiver.invalid/' }],
  'POST /v1/webhooks/{name}/remove': [''],
  'POST /v1/webhooks/{name}/test': [''],
  'GET /v1/push/key': [USERS],
  'POST /v1/push/subscriptions': [USERS, {}],
  'POST /v1/push/subscriptions/remove': [USERS, { endpoint: 'https://push.invalid/' }],
  'GET /v1/machines': [USERS],
  'POST /v1/machines/invites': ['', {}],
  'POST /v1/machines/{name}/drain': ['', {}],
  'POST /v1/machines/{name}/remove': ['', { force: true }],
  'GET /v1/sessions': [`${USERS} agent`],
  'POST /v1/sessions': ['agent', { tool: 'demo', machine: 'main' }],
  'POST /v1/sessions/adopt': ['', { machine: 'main', socket: '/none', pane: '%0' }],
  'GET /v1/sessions/{id}': [`${USERS} agent`],
  'GET /v1/sessions/{id}/screen': [''],
  'GET /v1/sessions/{id}/events': [''],
  'GET /v1/sessions/{id}/turns': [''],
  'POST /v1/sessions/{id}/turns': ['', { text: 'hello' }],
  'POST /v1/sessions/{id}/answer': ['', { option: '1' }],
  'POST /v1/sessions/{id}/keys': ['', { keys: ['Enter'] }],
  'POST /v1/sessions/{id}/mode': ['', { mode: 'plan' }],
  'POST /v1/sessions/{id}/interrupt': [''],
  'POST /v1/sessions/{id}/resume': [''],
  'POST /v1/sessions/{id}/grants': ['', { user: 'member', level: 'control' }],
  'POST /v1/sessions/{id}/finish': [''],
  'POST /v1/sessions/{id}/stop': [''],
  'GET /v1/sessions/{id}/choice/file': [''],
  'POST /v1/sessions/{id}/autopilot': ['', { on: true }],
  'POST /v1/sessions/{id}/rules': ['', { allow: ['*'] }],
  'POST /v1/sessions/{id}/signals': ['', { tag: 'ready-for-merge' }],
  'POST /v1/sessions/{id}/arm': ['', { push: true, pr: true }],
  'POST /v1/sessions/{id}/handoff': ['', { merge: true }],
  'GET /v1/sessions/{id}/diff': [''],
  'POST /v1/sessions/{id}/remove': ['', { force: true }],
  'POST /v1/sessions/{id}/lock': ['', { machine: 'main', holder: { pid: 1, startedAt: 'now' } }],
  'GET /v1/apps': [`${USERS} agent`],
  'GET /v1/drives': [`${USERS} agent`],
  'POST /v1/drives': ['', { session: 'target' }],
  'GET /v1/drives/{drive}': [''],
  'GET /v1/drives/{drive}/calls': [''],
  'POST /v1/drives/{drive}/calls': ['', { tool: 'browser.snapshot' }],
  'GET /v1/drives/{drive}/frame': [''],
  'POST /v1/drives/{drive}/end': ['', { goalMet: true }],
  'POST /v1/drives/{drive}/stop': [''],
  'GET /v1/plans': [USERS],
  'POST /v1/plans': ['member', { name: 'own', text: '' }],
  'POST /v1/plans/{name}/remove': ['member'],
  [`GET ${LinkPath.NEXT_DRIVE}`]: ['machine'],
  [`GET ${LinkPath.MACHINE}`]: ['machine'],
  'POST /v1/harness/local-drives/{id}': ['machine', {}],
  'POST /v1/harness/local-drives/{id}/frames': ['machine', {}],
  'POST /v1/harness/local-drives/{id}/session': ['machine', {}],
  'GET /v1/usage': [USERS],
  'GET /v1/turns/{id}': [''],
  'POST /v1/turns/{id}/cancel': [''],
  'POST /v1/bindings': [USERS, { terminal: { clientId: 'c' }, session: null }],
  'POST /v1/bindings/lookup': [USERS, { terminal: { clientId: 'c' }, purpose: 'change' }],
  [`POST ${LinkPath.APPS}`]: ['machine', {}],
  [`POST ${LinkPath.UPLINK}`]: ['machine', {}],
};

let target;
let drive;
let callers;
let attempts = 0;

beforeAll(async () => {
  target = await cluster.demo([], { name: 'target', prompt: '[[ask:a private command]]' });
  await target.reaches('waiting');
  drive = await cluster.api.startDrive({ session: target.id });
  await cluster.addUser('target');
  const other = await cluster.demo();
  const credential = readFileSync(join(other.seen('start')[0].env.MUSTER_PANE, 'credential.json'), 'utf8');
  // Behind a proxy, each attempt can come from an address of its own, and so stay clear of the login limit.
  const { url } = await cluster.addCoordinator({ MUSTER_PUBLIC_URL: 'https://muster.example.com' });
  callers = {
    nobody: { url },
    viewer: { url, token: (await cluster.addUser('viewer', 'viewer')).token },
    member: { url, token: (await cluster.addUser('member')).token },
    agent: { url, token: JSON.parse(credential).token },
    machine: (await bareMachine(cluster, 'another', url)).endpoint,
  };
});

/** The callers that `attempt` does not turn away. A request that gets as far as a complaint about its body is let in. */
async function letIn(attempt) {
  const names = [];
  for (const [name, endpoint] of Object.entries(callers)) {
    const { status } = await attempt({
      ...endpoint,
      headers: { ...endpoint.headers, 'x-forwarded-for': `client-${attempts++}` },
    }).then(
      () => ({}),
      (error) => error.problem,
    );
    if (![401, 403].includes(status)) names.push(name);
  }
  return names.join(' ');
}

test('every route of the OpenAPI document lets in exactly whom it should', async () => {
  const { paths } = await (await fetch(`${cluster.url}/openapi.json`)).json();
  const found = {};
  for (const [pattern, methods] of Object.entries(paths)) {
    const path = pattern
      .replace('{id}', pattern.startsWith('/v1/turns') ? target.turnId : target.id)
      .replace('{drive}', drive.id)
      .replace('{name}', pattern.startsWith('/v1/machines') ? 'main' : 'target');
    for (const method of Object.keys(methods).map((name) => name.toUpperCase())) {
      const body = ROUTES[`${method} ${pattern}`]?.[1];
      found[`${method} ${pattern}`] = await letIn((endpoint) => request(endpoint, method, path, { body }));
    }
  }
  expect(found).toEqual(Object.fromEntries(Object.entries(ROUTES).map(([route, [who]]) => [route, who])));
  expect([(await target.show()).status, target.seen('dialog-key'), target.prompts().length]).toEqual([
    'waiting',
    [],
    1,
  ]);
});

test('every socket lets in exactly whom it should', async () => {
  const opens = (path) =>
    letIn(async (endpoint) => (await openSocket(endpoint, path, () => undefined)).terminate());
  const paths = ['/v1/stream', '/v1/attach', LinkPath.RELAY, LinkPath.TERMINAL, LinkPath.LEASE];
  const found = [];
  for (const path of paths) found.push(await opens(path));
  expect(found).toEqual([`${USERS} agent`, USERS, 'machine', 'machine', 'machine']);
});

test("none of them gets a session's text from a stream, a terminal or a list", async () => {
  const firstMessage = async (endpoint, path, message) => {
    let heard!: Promise<unknown[]>;
    const socket = await openSocket(endpoint, path, (opening) => void (heard = once(opening, 'message')));
    if (message) socket.send(JSON.stringify(message));
    return String((await heard.finally(() => socket.terminate()))[0]);
  };
  for (const name of ['viewer', 'member', 'agent']) {
    const endpoint = callers[name];
    expect(
      await firstMessage(endpoint, '/v1/stream', { event: 'follow', data: { session: target.id } }),
    ).toContain('E_FORBIDDEN');
    const lists = [await firstMessage(endpoint, '/v1/stream', { event: 'list' })];
    for (const path of name === 'agent' ? ['/v1/sessions'] : ['/v1/sessions', '/v1/inbox', '/v1/audit']) {
      lists.push(JSON.stringify(await request(endpoint, 'GET', path)));
    }
    expect([lists[0].includes(target.id), lists.join().includes('private command')]).toEqual([true, false]);
  }
  expect(await firstMessage(callers.member, `/v1/attach?session=${target.id}`)).toContain('E_FORBIDDEN');
});
