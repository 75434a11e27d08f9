import { QueryClient } from '@tanstack/react-query';
import { addressOf, answerOf, ApiError, MusterClient, timeoutOf, type Endpoint, type Request } from '#client';
import { CSRF_HEADER } from '#protocol/plain';

export const CSRF_KEY = 'muster-csrf';

export const queries = new QueryClient({
  defaultOptions: {
    // A refusal stays one, and all is read again when the stream is back.
    queries: { retry: false, networkMode: 'always' },
    // An action that waited for the network could land long after the person had given up on it.
    mutations: { networkMode: 'always' },
  },
});

export function forgetLogin(): void {
  localStorage.removeItem(CSRF_KEY);
  // Nothing of this user's is left in the page for the next one.
  location.reload();
}

async function send<T>(endpoint: Endpoint, method: string, path: string, request: Request = {}): Promise<T> {
  const { query, body, headers } = request;
  const csrf = localStorage.getItem(CSRF_KEY);
  let answer: [status: number, text: string];
  try {
    const response = await fetch(addressOf(endpoint, path, query), {
      method,
      cache: 'no-store',
      headers: { 'content-type': 'application/json', ...(csrf && { [CSRF_HEADER]: csrf }), ...headers },
      body: body === undefined ? undefined : JSON.stringify(body),
      signal: AbortSignal.timeout(timeoutOf(request)),
    });
    answer = [response.status, await response.text()];
  } catch {
    throw new Error('The coordinator did not answer.');
  }
  try {
    return answerOf(...answer);
  } catch (error) {
    if (csrf && error instanceof ApiError && error.problem.code === 'E_UNAUTHENTICATED') forgetLogin();
    throw error;
  }
}

export const api = new MusterClient({ url: location.origin }, send);

/** A WebSocket can carry no header, so the CSRF token goes as a subprotocol. */
export function openSocket(path: string): WebSocket {
  return new WebSocket(location.origin.replace(/^http/, 'ws') + path, [
    'muster',
    localStorage.getItem(CSRF_KEY) ?? 'none',
  ]);
}

/** An idempotency key. `randomUUID` is missing from a page that is not on HTTPS. */
export function newKey(): string {
  return crypto.getRandomValues(new Uint32Array(4)).join('-');
}
