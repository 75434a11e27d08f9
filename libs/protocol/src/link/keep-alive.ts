import { MISSED_PINGS, PING_INTERVAL_MS } from './link.js';

interface PingableSocket {
  readonly readyState: number;
  ping(): void;
  terminate(): void;
  on(event: 'ping' | 'pong' | 'message' | 'close', listener: () => void): unknown;
}

const OPEN = 1;

/**
 * Pings a WebSocket and cuts it when the other end falls silent. It counts pings and not seconds, so a
 * process that was itself paused does not blame its peer.
 */
export function keepAlive(socket: PingableSocket, patience: number = MISSED_PINGS): void {
  let missed = 0;
  const timer = setInterval(() => {
    if (++missed > patience) socket.terminate();
    else if (socket.readyState === OPEN) socket.ping();
  }, PING_INTERVAL_MS);
  for (const sign of ['ping', 'pong', 'message'] as const) socket.on(sign, () => (missed = 0));
  socket.on('close', () => clearInterval(timer));
}
