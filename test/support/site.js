import { once } from 'node:events';
import { createServer } from 'node:http';

/** A loopback server. A page is HTML or a handler, and `hits` lists each request as `METHOD /path`. */
export async function startSite(pages = {}) {
  const hits = [];
  const server = createServer((request, response) => {
    if (request.url === '/favicon.ico') return response.writeHead(204).end();
    hits.push(`${request.method} ${request.url}`);
    const page = pages[request.url.split('?')[0]];
    if (typeof page === 'function') return page(response, request);
    response.writeHead(page === undefined ? 404 : 200, { 'content-type': 'text/html; charset=utf-8' });
    return response.end(`<!doctype html>${page ?? 'Not found'}`);
  });
  await once(server.listen(0, '127.0.0.1'), 'listening');
  const stop = () => new Promise((resolve) => server.close(resolve).closeAllConnections());
  return { url: `http://127.0.0.1:${server.address().port}`, pages, hits, stop };
}

export const redirectTo = (location) => (response) => response.writeHead(302, { location }).end();
