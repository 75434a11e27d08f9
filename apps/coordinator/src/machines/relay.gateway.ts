import { connect, type Socket } from 'node:net';
import { pipeline, Transform } from 'node:stream';
import { connect as connectTls } from 'node:tls';
import { WebSocketGateway, type OnGatewayConnection } from '@nestjs/websockets';
import { createWebSocketStream, type WebSocket } from 'ws';
import { inBackground, log } from '#log';
import { keepAlive, LinkPath, RELAY_PATIENCE } from '#protocol';
import type { Admitted, WorkerCaller } from '../access/permission.js';
import { RedisClient } from '../backing/redis-client.js';
import { CallSweep } from '../calls/call-sweep.js';
import { CLOSE_TRY_LATER } from '../http/socket-message.js';
import type { SocketOptions } from '../http/socket.adapter.js';
import { RedisUsers } from './redis-users.js';

/** A worker needs two, and two more while half-open ones time out. */
const MAX_CONNECTIONS = 8;

/** A worker only takes jobs and completes them, at about a kilobyte each. */
const MAX_BYTES_PER_SECOND = 4 * 1024 * 1024;

function limitRate(): Transform {
  let second = 0;
  let bytes = 0;
  return new Transform({
    transform(chunk: Buffer, _encoding, done): void {
      const now = Math.floor(performance.now() / 1000);
      bytes = chunk.length + (now === second ? bytes : 0);
      second = now;
      done(bytes > MAX_BYTES_PER_SECOND ? new Error('the worker sent too much') : null, chunk);
    },
  });
}

/** Pipes a worker's WebSocket to Redis, so that Redis stays private and one port serves everything. */
@WebSocketGateway({
  path: LinkPath.RELAY,
  allow: { needs: 'worker' },
  maxPayload: 1024 * 1024,
} satisfies SocketOptions)
export class RelayGateway implements OnGatewayConnection {
  private readonly open = new Map<string, WebSocket[]>();
  private lastRefusal: string | undefined;

  constructor(
    private readonly redis: RedisClient,
    private readonly users: RedisUsers,
    private readonly sweep: CallSweep,
  ) {}

  handleConnection(socket: WebSocket, { worker }: Admitted): void {
    keepAlive(socket, RELAY_PATIENCE);
    this.makeRoom(worker.machineId, socket);
    // Made before any await, so that the worker's first bytes wait in the stream.
    const stream = createWebSocketStream(socket).on('error', () => undefined);
    if (!this.redis.isReady) return socket.close(CLOSE_TRY_LATER, 'the coordinator cannot reach Redis');

    this.users.prepare(worker).then(
      () => this.relay(stream, worker),
      (err: Error) => {
        // A worker dials again several times a second.
        if (err.message !== this.lastRefusal) log.error({ err }, 'the relay refuses to serve');
        this.lastRefusal = err.message;
        socket.close(CLOSE_TRY_LATER, Buffer.from(err.message, 'ascii').subarray(0, 120));
      },
    );
  }

  private relay(stream: NodeJS.ReadWriteStream, { machineId }: WorkerCaller): void {
    this.lastRefusal = undefined;
    const redis = this.dial().setNoDelay(true);
    pipeline(stream, limitRate(), redis, stream, () => redis.destroy());
    inBackground('re-enqueue unanswered calls', this.sweep.requeueFor(machineId));
  }

  /** The oldest connection gives way, since it is the likeliest to be dead. */
  private makeRoom(machineId: string, socket: WebSocket): void {
    const sockets = [
      ...(this.open.get(machineId) ?? []).filter((each) => each.readyState === each.OPEN),
      socket,
    ];
    if (sockets.length > MAX_CONNECTIONS) sockets.shift()?.terminate();
    this.open.set(machineId, sockets);
  }

  private dial(): Socket {
    const { host, port = 6379, path, tls } = this.redis.options;
    if (path) return connect(path);
    return tls ? connectTls({ host, port }) : connect({ host, port });
  }
}
