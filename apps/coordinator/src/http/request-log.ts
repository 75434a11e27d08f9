import type { NestFastifyApplication } from '@nestjs/platform-fastify';
import { log } from '#log';

/** Logs each request by its route pattern. Headers, queries and bodies can hold secrets, and are left out. */
export function logRequests(app: NestFastifyApplication): void {
  app
    .getHttpAdapter()
    .getInstance()
    .addHook('onResponse', (request, reply, done) => {
      const route = request.routeOptions.url;
      const routine =
        reply.statusCode < 400 && (request.method === 'GET' || route?.startsWith('/v1/harness/'));
      const fields = {
        method: request.method,
        route,
        status: reply.statusCode,
        ms: Math.round(reply.elapsedTime),
      };
      log[routine ? 'debug' : 'info'](fields, 'request');
      done();
    });
}
