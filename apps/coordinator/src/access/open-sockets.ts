import { Injectable } from '@nestjs/common';
import type { WebSocket } from 'ws';
import { Refusal, type User } from '#protocol';
import { Bus } from '../backing/bus.js';
import { Gate } from './gate.js';
import type { Admitted, Permission } from './permission.js';
import { callerId } from './rules.js';

const MOST_STREAMS = 100;

const CLOSE_REVOKED = 4401;

/** Counts each user's open sockets, and closes a socket once its caller would no longer be let in. */
@Injectable()
export class OpenSockets {
  private readonly counts = new Map<string, number>();

  constructor(
    private readonly gate: Gate,
    private readonly bus: Bus,
  ) {}

  requireRoom(user: User | undefined): void {
    if (!user || (this.counts.get(callerId(user)) ?? 0) < MOST_STREAMS) return;
    throw new Refusal(
      'E_TOO_MANY',
      `You have ${MOST_STREAMS} streams open, which is the limit.`,
      'Close some. One stream can follow many sessions.',
    );
  }

  watch(socket: WebSocket, request: Admitted, permission: Permission): void {
    const { user } = request as Partial<Admitted>;
    const id = user ? callerId(user) : request.worker.machineId;
    const count = (by: number): void => void this.counts.set(id, (this.counts.get(id) ?? 0) + by);
    const unwatch = this.bus.watch(id, () => {
      this.gate.identify(request, permission).catch((error: unknown) => {
        // An outage is no reason to doubt a caller.
        if (!(error instanceof Refusal)) return;
        socket.close(CLOSE_REVOKED);
        // A client that ignores the close must not be heard any more.
        socket.removeAllListeners('message');
      });
    });
    count(1);
    socket.once('close', () => {
      unwatch();
      count(-1);
    });
  }
}
