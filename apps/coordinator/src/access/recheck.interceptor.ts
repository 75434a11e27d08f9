import { Injectable, type CallHandler, type ExecutionContext, type NestInterceptor } from '@nestjs/common';
import { Reflector } from '@nestjs/core';
import type { FastifyRequest } from 'fastify';
import { concatMap, type Observable } from 'rxjs';
import { Gate } from './gate.js';
import { PERMISSION, type Admitted, type Permission } from './permission.js';

/** An answer that comes sooner than this was as good as given at once. */
const HELD_MS = 250;

/** A held answer can wait for an hour, and is not given to a token that was revoked meanwhile. */
@Injectable()
export class RecheckInterceptor implements NestInterceptor {
  constructor(
    private readonly gate: Gate,
    private readonly reflector: Reflector,
  ) {}

  intercept(context: ExecutionContext, next: CallHandler): Observable<unknown> {
    const { raw, query } = context
      .switchToHttp()
      .getRequest<FastifyRequest<{ Querystring: { wait?: string } }>>();
    if (query.wait === undefined) return next.handle();
    const askedAt = performance.now();
    const recheck = async (answer: unknown): Promise<unknown> => {
      const permission = this.reflector.get<Permission>(PERMISSION, context.getHandler());
      if (performance.now() - askedAt > HELD_MS) await this.gate.identify(raw as Admitted, permission);
      return answer;
    };
    return next.handle().pipe(concatMap(recheck));
  }
}
