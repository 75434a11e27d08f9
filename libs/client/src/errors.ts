import type { Problem } from '#protocol';
import { isLoopback } from '#protocol/plain';

/** The coordinator answered, and said no. */
export class ApiError extends Error {
  constructor(readonly problem: Problem) {
    super(`${problem.detail} ${problem.fix}`);
  }

  /** An answer that is no problem document comes from a proxy, or from some other server. */
  static from(status: number, body: string): ApiError {
    try {
      const problem = JSON.parse(body) as Problem;
      if (problem.code && problem.detail) return new ApiError(problem);
    } catch {
      // Described below.
    }
    return new ApiError({
      status,
      code: status >= 500 ? 'E_UNAVAILABLE' : 'E_MALFORMED',
      detail: `The server gave an HTTP ${status} answer that is not Muster's.`,
      fix: 'Check that the URL is the coordinator, and that the coordinator is running.',
    });
  }
}

function adviceFor(url: string, code: string = ''): string {
  if (/CERT|ISSUER|SIGNATURE/.test(code)) return 'For a private CA, set NODE_EXTRA_CA_CERTS.';
  const isHere = isLoopback(new URL(url).hostname);
  return `Check the address, and that it is running${isHere ? ' (`muster up`, or `muster coordinator`)' : ''}.`;
}

/** No answer came. The request may or may not have been carried out. */
export class UnreachableError extends Error {
  /** No connection was made, so the request certainly was not carried out. */
  readonly neverSent: boolean;

  constructor(url: string, cause: NodeJS.ErrnoException) {
    super(
      `Cannot reach the coordinator at ${url} (${cause.code ?? cause.message}). ${adviceFor(url, cause.code)}`,
    );
    this.neverSent = ['ECONNREFUSED', 'ENOTFOUND', 'EAI_AGAIN'].includes(cause.code ?? '');
  }
}

/** Whether the same request may well work in a moment. */
export function isPassing(error: unknown): boolean {
  return (
    error instanceof UnreachableError || (error instanceof ApiError && error.problem.code === 'E_UNAVAILABLE')
  );
}
