import type { IncomingMessage } from 'node:http';
import type { INestApplication } from '@nestjs/common';
import { WsAdapter } from '@nestjs/platform-ws';
import type { VerifyClientCallbackAsync } from 'ws';
import { Gate } from '../access/gate.js';
import type { Permission } from '../access/permission.js';
import { toProblem } from './problem.js';

/** The options of every gateway. */
export interface SocketOptions {
  path: string;
  allow: Permission;
  maxPayload: number;
}

/** Puts each WebSocket through the same gate as a route, before the upgrade. */
export class GuardedSocketAdapter extends WsAdapter {
  private readonly gate: Gate;

  constructor(app: INestApplication) {
    super(app);
    this.gate = app.get(Gate);
  }

  /** Gateways read their own messages. Nest would parse the relay's bytes as JSON, and drop bad JSON in silence. */
  override bindMessageHandlers(): void {}

  override create(port: number, { allow, ...options }: Partial<SocketOptions> = {}): unknown {
    if (!allow) throw new Error(`The gateway at ${options.path} declares no permission`);

    const verifyClient: VerifyClientCallbackAsync<IncomingMessage> = ({ req }, answer) => {
      this.gate.admit(req, allow).then(
        () => answer(true),
        (error: unknown) => {
          const problem = toProblem(error);
          answer(false, problem.status, JSON.stringify(problem), {
            'Content-Type': 'application/problem+json',
          });
        },
      );
    };
    return super.create(port, { ...options, verifyClient });
  }
}
