import { STATUS_CODES } from 'node:http';
import { Catch, type ArgumentsHost, type ExceptionFilter } from '@nestjs/common';
import type { FastifyReply, FastifyRequest } from 'fastify';
import type { RefusalLog } from '../audit/refusal-log.js';
import { toProblem } from './problem.js';

export function sendProblem(error: unknown, reply: FastifyReply): void {
  const problem = toProblem(error);
  if (problem.status === 401) reply.header('www-authenticate', 'Bearer');
  // Closing with the body unread resets the connection, and the caller would never see the refusal.
  if (problem.status === 413) reply.removeHeader('connection');
  reply
    .status(problem.status)
    .type('application/problem+json')
    .send({ title: STATUS_CODES[problem.status], ...problem });
}

@Catch()
export class ProblemFilter implements ExceptionFilter {
  constructor(private readonly refusals: RefusalLog) {}

  async catch(error: unknown, host: ArgumentsHost): Promise<void> {
    const { raw, method, routeOptions, params } = host
      .switchToHttp()
      .getRequest<FastifyRequest<{ Params?: { id?: string } }>>();
    await this.refusals.note(raw, error, `${method} ${routeOptions.url}`, params?.id);
    sendProblem(error, host.switchToHttp().getResponse<FastifyReply>());
  }
}
