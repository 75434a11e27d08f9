import type { FastifyInstance } from 'fastify';
import { Counter, Histogram, type Registry } from 'prom-client';

const STATUS_CLASSES = ['2xx', '3xx', '4xx', '5xx'];

/** Neither the path nor the method of such a request becomes a label, since the caller chooses both. */
const UNMATCHED = { method: 'any', route: 'unmatched' };

/** Counts requests by route pattern. It must be called before the routes are added. */
export function measureRequests(server: FastifyInstance, registry: Registry): void {
  const requests = new Counter({
    name: 'muster_http_requests_total',
    help: 'Requests that this replica answered',
    labelNames: ['method', 'route', 'status'],
    registers: [registry],
  });
  const durations = new Histogram({
    name: 'muster_http_request_seconds',
    help: 'How long this replica took to answer, leaving out requests that asked to wait',
    labelNames: ['method', 'route'],
    buckets: [0.005, 0.025, 0.1, 0.5, 2.5, 10],
    registers: [registry],
  });

  const labelsOf = (method: string, route: string | undefined): typeof UNMATCHED =>
    route === undefined ? UNMATCHED : { method: method === 'HEAD' ? 'GET' : method, route };

  // `rate` misses the increment that makes a series, which for a rare error may be the only one.
  const startAtZero = (labels: typeof UNMATCHED): void => {
    for (const status of STATUS_CLASSES) requests.inc({ ...labels, status }, 0);
    durations.zero(labels);
  };
  startAtZero(UNMATCHED);
  server.addHook('onRoute', ({ method, url }) => {
    for (const one of [method].flat()) startAtZero(labelsOf(one, url));
  });

  server.addHook('onResponse', (request, reply, done) => {
    const labels = labelsOf(request.method, request.routeOptions.url);
    requests.inc({ ...labels, status: `${Math.floor(reply.statusCode / 100)}xx` });
    const { wait } = (request.query ?? {}) as { wait?: string };
    if (!Number(wait)) durations.observe(labels, reply.elapsedTime / 1000);
    done();
  });
}
