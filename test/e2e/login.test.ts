import { once } from 'node:events';
import { expect, test } from '@jest/globals';
import { WebSocket } from 'ws';
import { useCluster } from '../support/use-cluster.js';

const cluster = useCluster({ worker: null });

function post(path, body, headers = {}) {
  const options = { method: 'POST', headers: { 'content-type': 'application/json', ...headers } };
  return fetch(cluster.url + path, { ...options, body: JSON.stringify(body) });
}

async function logIn(token, headers) {
  const response = await post('/v1/login', { token }, headers);
  const { csrf } = await response.json();
  const setCookie = response.headers.get('set-cookie');
  return {
    status: response.status,
    setCookie,
    headers: { cookie: setCookie?.split(';')[0], 'x-muster-csrf': csrf },
  };
}

const statusWith = async (headers) => (await fetch(`${cluster.url}/v1/me`, { headers })).status;
const newCode = async () => (await cluster.muster.json(['dashboard'])).url.split('#login=')[1];

test('a login is an HttpOnly cookie and a CSRF token, and neither works alone or from another origin', async () => {
  const { setCookie, headers } = await logIn(cluster.token);
  expect(setCookie).toMatch(/; HttpOnly; SameSite=Strict$/);
  const { cookie, ...csrf } = headers;
  const another = (await logIn(cluster.token)).headers;
  const attempts = [
    headers,
    { cookie },
    csrf,
    { ...another, cookie },
    { ...headers, origin: 'http://127.0.0.1:1' },
  ];
  expect(await Promise.all(attempts.map(statusWith))).toEqual([200, 401, 401, 401, 403]);
  expect((await logIn(cluster.token, { origin: 'http://elsewhere.invalid' })).status).toBe(403);
  expect((await logIn(cluster.token, { origin: cluster.url.replace('http', 'https') })).setCookie).toMatch(
    /; Secure$/,
  );
});

test('a link works once, within its time, and is no token', async () => {
  const [code, stale] = [await newCode(), await newCode()];
  expect(await statusWith({ authorization: `Bearer ${code}` })).toBe(401);
  const raced = await Promise.all([logIn(code), logIn(code)]);
  expect(raced.map(({ status }) => status).sort((a, b) => a - b)).toEqual([200, 401]);
  await cluster.sql(`UPDATE "LoginLink" SET "expiresAt" = now()`);
  expect((await logIn(stale)).status).toBe(401);
  expect((await cluster.api.audit({ action: 'refusal' }))[0].detail.code).toBe('E_LOGIN_REFUSED');
});

test('a login ends at its time, at a log-out, and with its token, which closes its stream', async () => {
  const { token } = await cluster.addUser('member');
  const expired = await logIn(token);
  await cluster.sql(`UPDATE "Token" SET "expiresAt" = now() WHERE "expiresAt" IS NOT NULL`);
  expect(await statusWith(expired.headers)).toBe(401);
  const [left, revoked] = [await logIn(token), await logIn(token)];
  await post('/v1/logout', undefined, left.headers);
  expect([await statusWith(left.headers), await statusWith(revoked.headers)]).toEqual([401, 200]);

  const { cookie, 'x-muster-csrf': csrf } = revoked.headers;
  const socket = new WebSocket(`${cluster.url}/v1/stream`, ['muster', csrf], { headers: { cookie } });
  await once(socket, 'open');
  const closed = once(socket, 'close');
  await cluster.api.revokeToken({ user: 'member', name: 'first' });
  expect([(await closed)[0], await statusWith(revoked.headers)]).toEqual([4401, 401]);
});

test("the dashboard's pages are open to all, and run no script but their own", async () => {
  const page = await fetch(`${cluster.url}/sessions/any`);
  expect(page.headers.get('content-security-policy')).toMatch(
    /^default-src 'none'; script-src 'self';.*frame-ancestors 'none'/,
  );
  const script = await fetch(cluster.url + /src="([^"]+)"/.exec(await page.text())[1]);
  expect(Object.fromEntries(script.headers)).toMatchObject({
    'content-encoding': 'gzip',
    'cache-control': expect.stringContaining('immutable'),
  });
  expect((await fetch(`${cluster.url}/assets/..%2f..%2f..%2fpackage.json`)).status).toBe(404);
});
