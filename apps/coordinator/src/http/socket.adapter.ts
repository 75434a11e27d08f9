import type { IncomingMessage } from 'node:http';
import type { INestApplication } from '@nestjs/common';
import { WsAdapter } from '@nestjs/platform-ws';
import type { VerifyClientCallbackAsync, WebSocketServer } from 'ws';
import { Gate } from '../access/gate.js';
import { OpenSockets } from '../access/open-sockets.js';
import type { Admitted, Permission } from '../access/permission.js';
import { RefusalLog } from '../audit/refusal-log.js';
import { toProblem } from './problem.js';

/** The options of every gateway. */
export interface SocketOptions {
  path: string;
  allow: Permission;
  maxPayload: number;
}

export function queryOf(request: IncomingMessage, name: string): string {
  return new URLSearchParams(request.url?.split('?')[1]).get(name) ?? '';
}

/** Puts each WebSocket through the same gate as a route, before the upgrade and for as long as it is open. */
export class GuardedSocketAdapter extends WsAdapter {
  constructor(private readonly app: INestApplication) {
    super(app);
  }

  /** Gateways read their own messages. Nest would parse the relay's bytes as JSON, and drop bad JSON in silence. */
  override bindMessageHandlers(): void {}

  override create(port: number, { allow, ...options }: Partial<SocketOptions> = {}): WebSocketServer {
    if (!allow) throw new Error(`The gateway at ${options.path} declares no permission`);
    const [gate, sockets, refusals] = [
      this.app.get(Gate),
      this.app.get(OpenSockets),
      this.app.get(RefusalLog),
    ];

    const verifyClient: VerifyClientCallbackAsync<IncomingMessage> = ({ req }, answer) => {
      gate
        .admit(req, allow)
        .then(() => sockets.requireRoom((req as Admitted).user))
        .then(
          () => answer(true),
          async (error: unknown) => {
            await refusals.note(req, error, `GET ${options.path}`);
            const problem = toProblem(error);
            answer(false, problem.status, JSON.stringify(problem), {
              'Content-Type': 'application/problem+json',
            });
          },
        );
    };
    const server = super.create(port, { ...options, verifyClient }) as WebSocketServer;
    return server.on('connection', (socket, request) => sockets.watch(socket, request as Admitted, allow));
  }
}
