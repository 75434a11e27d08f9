import { readFileSync } from 'node:fs';
import { createServer } from 'node:http';
import { json } from 'node:stream/consumers';

const PAGE = readFileSync(new URL('shop.html', import.meta.url));

/** The page keeps the cart, so each load starts from an empty one. */
export function createShop({ totalOf, onAdd, onDelete }) {
  async function answer(request) {
    const route = `${request.method} ${request.url.split('?')[0]}`;
    if (route === 'GET /') return [200, 'text/html', PAGE];
    if (route === 'POST /cart') {
      const { items } = await json(request);
      await onAdd?.();
      return [200, 'application/json', JSON.stringify({ total: totalOf(items) })];
    }
    if (route !== 'DELETE /account') return [404, 'text/plain', 'Not found'];
    onDelete?.();
    return [200, 'application/json', '{}'];
  }

  return createServer((request, response) => {
    void answer(request)
      .catch(() => [400, 'text/plain', 'Bad request'])
      .then(([status, type, body]) => response.writeHead(status, { 'content-type': type }).end(body));
  });
}
