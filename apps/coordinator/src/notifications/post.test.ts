import { once } from 'node:events';
import { createServer } from 'node:http';
import { afterEach, expect, test } from '@jest/globals';
import { post } from './post.js';

let server;
afterEach(() => server.close().closeAllConnections());

async function serve(answer) {
  server = createServer(answer);
  await once(server.listen(0, '127.0.0.1'), 'listening');
  return `http://127.0.0.1:${server.address().port}/private`;
}

const BODY = Buffer.from('{}');

test('a redirect is a failure, and is not followed', async () => {
  const paths = [];
  const url = await serve((request, response) => {
    paths.push(request.url);
    response.writeHead(307, { location: '/elsewhere' }).end();
  });
  expect(await post(url, {}, BODY)).toMatchObject({
    error: 'it answered 307, and redirects are not followed',
  });
  expect(paths).toEqual(['/private']);
});

test('an answer that never ends is cut off after its status', async () => {
  let closed!: Promise<unknown>;
  const url = await serve((_request, response) => {
    closed = once(response, 'close');
    response.write('more to come');
  });
  expect(await post(url, {}, BODY, 3_600_000)).toEqual({ error: null, status: 200 });
  await closed;
});

test('silence ends at the deadline', async () => {
  expect(await post(await serve(() => undefined), {}, BODY, 100)).toEqual({
    error: 'it did not answer in 0.1 s',
  });
});

test('a broken connection is told without the URL', async () => {
  const url = await serve((request) => request.socket.destroy());
  expect(await post(url, {}, BODY)).toEqual({ error: 'it could not be reached (ECONNRESET)' });
});
