import { once } from 'node:events';
import { totalOf } from './cart.js';
import { createShop } from './shop.js';

/** The shop on loopback. `onClick` is awaited after a click is counted and before it is answered. */
export async function startSampleApp({ buggy = false, onClick } = {}) {
  const server = createShop({
    totalOf: (items) => (buggy ? totalOf(items) : items * 3),
    onAdd() {
      app.clicks += 1;
      return onClick?.();
    },
    onDelete: () => (app.deletions += 1),
  });
  await once(server.listen(0, '127.0.0.1'), 'listening');
  const app = {
    url: `http://127.0.0.1:${server.address().port}`,
    clicks: 0,
    deletions: 0,
    setBuggy(value) {
      buggy = value;
    },
    stop: () => new Promise((resolve) => server.close(resolve).closeAllConnections()),
  };
  return app;
}
