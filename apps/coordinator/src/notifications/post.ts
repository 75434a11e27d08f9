import http, { type OutgoingHttpHeaders } from 'node:http';
import https from 'node:https';

export const TIMEOUT_MS = 10_000;

export interface Posted {
  /** Null for a 2xx. It never quotes the URL or the answer, since either can hold a secret. */
  error: string | null;
  status?: number;
  retryAfterMs?: number;
}

function answered({ statusCode: status = 0, headers }: http.IncomingMessage): Posted {
  if (status >= 200 && status < 300) return { error: null, status };
  const asked = headers['retry-after'] ?? '';
  const retryAfterMs = /^\d+$/.test(asked) ? Number(asked) * 1000 : Date.parse(asked) - Date.now();
  const note = status >= 300 && status < 400 ? ', and redirects are not followed' : '';
  return { error: `it answered ${status}${note}`, status, retryAfterMs: retryAfterMs || undefined };
}

/** One POST, with one deadline for all of it. It follows no redirect, reads no body and never throws. */
export async function post(
  url: string,
  headers: OutgoingHttpHeaders,
  body: Buffer,
  timeoutMs: number = TIMEOUT_MS,
): Promise<Posted> {
  const signal = AbortSignal.timeout(timeoutMs);
  try {
    const target = new URL(url);
    const options = { method: 'POST', headers: { ...headers, 'user-agent': 'Muster' }, agent: false, signal };
    const response = await new Promise<http.IncomingMessage>((resolve, reject) => {
      const request = (target.protocol === 'https:' ? https : http).request(target, options, resolve);
      // A request whose answer is an upgrade closes with neither a response nor an error.
      request.on('error', reject).on('close', () => reject(new Error('closed')));
      request.end(body);
    });
    response.destroy();
    return answered(response);
  } catch (error) {
    if (signal.aborted) return { error: `it did not answer in ${timeoutMs / 1000} s` };
    return { error: `it could not be reached (${(error as NodeJS.ErrnoException).code ?? 'no answer'})` };
  }
}
