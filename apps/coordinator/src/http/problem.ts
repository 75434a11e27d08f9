import { HttpException } from '@nestjs/common';
import { isOutage } from '#db';
import { log } from '#log';
import { MAX_BODY_BYTES, Refusal, type Problem } from '#protocol';

const SEE_ROUTES = 'See /openapi.json for the routes.';

/** What the HTTP layer refuses before any route runs, by status. */
const FRAMEWORK_REFUSALS: Record<number, Refusal> = {
  400: new Refusal('E_MALFORMED', 'The request is not well formed.', SEE_ROUTES),
  404: new Refusal('E_NOT_FOUND', 'There is no such route.', SEE_ROUTES),
  413: new Refusal(
    'E_TOO_LARGE',
    `The body is over the limit of ${MAX_BODY_BYTES} bytes.`,
    'A prompt may have 1 MB. Save longer text in a file and ask the agent to read it.',
  ),
  415: new Refusal(
    'E_MEDIA_TYPE',
    'The body is not marked as JSON.',
    'Send `Content-Type: application/json`.',
  ),
};

/** Turns anything thrown into what the caller is told. An unexpected error is logged and not shown. */
export function toProblem(error: unknown): Problem {
  if (error instanceof Refusal) return error.problem;

  const status =
    error instanceof HttpException ? error.getStatus() : (error as { statusCode?: number }).statusCode;
  const refusal = FRAMEWORK_REFUSALS[status ?? 0];
  if (refusal) return refusal.problem;

  log.error({ err: error }, 'a request failed');
  if (isOutage(error)) {
    return new Refusal('E_UNAVAILABLE', 'The coordinator cannot reach Postgres.', 'Try again shortly.')
      .problem;
  }
  return new Refusal('E_INTERNAL', 'The coordinator hit an unexpected error.', 'See its log for the cause.')
    .problem;
}
