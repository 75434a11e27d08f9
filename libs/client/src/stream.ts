import type { WebSocket } from 'ws';
import { ApiError, UnreachableError } from './errors.js';
import { addressOf, headersOf, readText, type Endpoint } from './http.js';

const HANDSHAKE_MS = 4000;

/**
 * Opens a WebSocket, failing as a request would. `listen` runs before the socket opens, since a first
 * message can arrive before the caller gets the result.
 */
export async function openSocket(
  endpoint: Endpoint,
  path: string,
  listen: (socket: WebSocket) => void,
  handshakeMs: number = HANDSHAKE_MS,
): Promise<WebSocket> {
  const ws = await import('ws');
  const socket = new ws.WebSocket(addressOf(endpoint, path), {
    headers: headersOf(endpoint),
    handshakeTimeout: handshakeMs,
    perMessageDeflate: false,
  });
  listen(socket);
  return new Promise((resolve, reject) => {
    socket.on('open', () => resolve(socket));
    socket.on('error', (error) => reject(new UnreachableError(endpoint.url, error)));
    socket.on('unexpected-response', (_request, response) => {
      void readText(response)
        .then((text) => reject(ApiError.from(response.statusCode ?? 0, text)), reject)
        .finally(() => socket.terminate());
    });
  });
}
