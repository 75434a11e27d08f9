import { createParamDecorator, type ExecutionContext } from '@nestjs/common';
import type { FastifyReply } from 'fastify';

/** A signal that fires when the client goes away, so that a held answer stops waiting. */
export const Hangup = createParamDecorator((_data: unknown, context: ExecutionContext): AbortSignal => {
  const { raw } = context.switchToHttp().getResponse<FastifyReply>();
  const hangup = new AbortController();
  // It may have gone while its token was looked up.
  if (raw.destroyed) hangup.abort();
  raw.once('close', () => raw.writableEnded || hangup.abort());
  return hangup.signal;
});
