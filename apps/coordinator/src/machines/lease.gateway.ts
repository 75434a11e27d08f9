import { randomUUID } from 'node:crypto';
import { once } from 'node:events';
import type { OnModuleDestroy } from '@nestjs/common';
import { WebSocketGateway, type OnGatewayConnection } from '@nestjs/websockets';
import { WebSocket } from 'ws';
import { inBackground, log } from '#log';
import {
  CLOSE_LEASE_HELD,
  keepAlive,
  LinkPath,
  PING_INTERVAL_MS,
  PLATFORM_LINK_VERSION,
  type Welcome,
} from '#protocol';
import type { Admitted, WorkerCaller } from '../access/permission.js';
import { every } from '../backing/every.js';
import { RedisClient } from '../backing/redis-client.js';
import type { SocketOptions } from '../http/socket.adapter.js';
import { Leases } from './leases.js';

@WebSocketGateway({
  path: LinkPath.LEASE,
  allow: { needs: 'machine' },
  maxPayload: 1024,
} satisfies SocketOptions)
export class LeaseGateway implements OnGatewayConnection, OnModuleDestroy {
  private readonly holders = new Map<string, WebSocket>();
  private readonly stopRenewing = every(PING_INTERVAL_MS, 'renew leases', () => this.renew());

  constructor(
    private readonly leases: Leases,
    private readonly redis: RedisClient,
  ) {}

  handleConnection(socket: WebSocket, request: Admitted): void {
    keepAlive(socket);
    inBackground(
      'serve a lease',
      this.serve(socket, request.worker).finally(() => socket.close()),
    );
  }

  onModuleDestroy(): void {
    this.stopRenewing();
  }

  private async serve(socket: WebSocket, worker: WorkerCaller): Promise<void> {
    const socketId = randomUUID();
    if (!(await this.leases.take(worker, socketId))) return socket.close(CLOSE_LEASE_HELD);

    log.info({ machine: worker.machineId }, 'a machine is online');
    this.holders.set(socketId, socket);
    if (socket.readyState === WebSocket.OPEN) {
      const welcome: Welcome = {
        protocol: PLATFORM_LINK_VERSION,
        now: Date.now(),
        redisDb: this.redis.options.db ?? 0,
      };
      socket.send(JSON.stringify(welcome));
      await once(socket, 'close').catch(() => undefined);
    }
    this.holders.delete(socketId);
    log.info({ machine: worker.machineId }, 'a machine has disconnected');
    await this.leases.release(worker.machineId, socketId);
  }

  private async renew(): Promise<void> {
    const asked = [...this.holders.keys()];
    if (asked.length === 0) return;
    const held = await this.leases.renew(asked);
    for (const socketId of asked)
      if (!held.has(socketId)) this.holders.get(socketId)?.close(CLOSE_LEASE_HELD);
  }
}
