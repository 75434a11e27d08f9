import 'reflect-metadata';
import type { AddressInfo } from 'node:net';
import { NestFactory } from '@nestjs/core';
import { FastifyAdapter, type NestFastifyApplication } from '@nestjs/platform-fastify';
import type { FastifyReply } from 'fastify';
import { enterStage, log, nestLogger } from '#log';
import { MAX_BODY_BYTES } from '#protocol';
import { UsersService } from './access/users.service.js';
import { AppModule } from './app.module.js';
import { RefusalLog } from './audit/refusal-log.js';
import { prepareDatabase } from './backing/prepare-database.js';
import type { CoordinatorConfig } from './config.js';
import { serveDashboard } from './http/dashboard.js';
import { parseJsonStrictly } from './http/json-body.js';
import { serveOpenApi } from './http/openapi.js';
import { ProblemFilter, sendProblem } from './http/problem.filter.js';
import { logRequests } from './http/request-log.js';
import { GuardedSocketAdapter } from './http/socket.adapter.js';
import { ValidationPipe } from './http/validation.pipe.js';

export interface RunningCoordinator {
  port: number;
  /** Set on the first start only, and only when the configuration gives no token. */
  newAdminToken: string | null;
  close(): Promise<void>;
}

/** A connection that has not finished by then belongs to a client that has stopped reading. */
const DRAIN_MS = 5000;

/** Requests that are under way get their answers, and those that are held get the present state. */
async function closeGracefully(app: NestFastifyApplication): Promise<void> {
  const server = app.getHttpServer();
  const closeIdle = setInterval(() => server.closeIdleConnections(), DRAIN_MS / 100);
  const cut = setTimeout(() => server.closeAllConnections(), DRAIN_MS);
  await app.close().finally(() => [closeIdle, cut].forEach(clearTimeout));
}

export async function startCoordinator(config: CoordinatorConfig): Promise<RunningCoordinator> {
  await prepareDatabase(config.databaseUrl);

  const app = await NestFactory.create<NestFastifyApplication>(
    AppModule.for(config),
    new FastifyAdapter({
      bodyLimit: MAX_BODY_BYTES,
      return503OnClosing: false,
      routerOptions: { maxParamLength: 1024 },
      frameworkErrors: (error: Error, _request: unknown, reply: FastifyReply) => sendProblem(error, reply),
    }),
    { logger: nestLogger, abortOnError: false, bodyParser: false },
  );
  app.useGlobalPipes(new ValidationPipe());
  app.useGlobalFilters(new ProblemFilter(app.get(RefusalLog)));
  app.useWebSocketAdapter(new GuardedSocketAdapter(app));
  parseJsonStrictly(app);
  logRequests(app);
  serveOpenApi(app);
  await serveDashboard(app);

  try {
    await app.listen(config.port, config.host);
    const newAdminToken = await app.get(UsersService).ensureAdmin();
    const { port } = app.getHttpServer().address() as AddressInfo;
    enterStage('serving');
    log.info({ host: config.host, port }, 'coordinator is listening');
    return { port, newAdminToken, close: () => closeGracefully(app) };
  } catch (error) {
    enterStage('stopping');
    await app.close();
    throw error;
  }
}
