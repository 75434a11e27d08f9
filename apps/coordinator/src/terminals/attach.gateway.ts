import { randomUUID } from 'node:crypto';
import { WebSocketGateway, type OnGatewayConnection } from '@nestjs/websockets';
import type { WebSocket } from 'ws';
import { Database } from '#db';
import {
  AgentText,
  keepAlive,
  Line,
  Refusal,
  RELAY_PATIENCE,
  TerminalInput,
  type TerminalOutput,
} from '#protocol';
import type { Admitted } from '../access/permission.js';
import { hasAccess, requireAccess } from '../access/rules.js';
import { audit } from '../audit/audit-row.js';
import { RefusalLog } from '../audit/refusal-log.js';
import { Bus } from '../backing/bus.js';
import { CallsService } from '../calls/calls.service.js';
import { toProblem } from '../http/problem.js';
import { parseMessage } from '../http/socket-message.js';
import { queryOf, type SocketOptions } from '../http/socket.adapter.js';
import type { SessionRow } from '../sessions/session-row.js';
import { requireAgent } from '../sessions/session-rules.js';
import { SessionsService } from '../sessions/sessions.service.js';
import { Bridges } from './bridges.js';

/** A client with this much unsent gets no more frames until it has caught up. */
const BACKLOG_BYTES = 256 * 1024;

/** Keys that took longer than this to come were meant for a screen that may be gone. */
const LATE_MS = 3000;

function requireInTime(input: TerminalInput, readyAt: number): void {
  if (input.type !== 'input' || input.at === undefined) return;
  if (performance.now() - readyAt - input.at <= LATE_MS) return;
  throw new Refusal(
    'E_INVALID',
    'Some keys were held up on the way, and were dropped.',
    'Look at the screen, and type them again.',
  );
}

const INPUT_FIX = 'Send {"type": "input", "text": "…"}.';

/** A person's end of a terminal. With `view` they watch, and with `control` they type, each key audited first. */
@WebSocketGateway({
  path: '/v1/attach',
  allow: { needs: 'viewer' },
  maxPayload: 64 * 1024,
} satisfies SocketOptions)
export class AttachGateway implements OnGatewayConnection {
  constructor(
    private readonly db: Database,
    private readonly bus: Bus,
    private readonly bridges: Bridges,
    private readonly calls: CallsService,
    private readonly sessions: SessionsService,
    private readonly refusals: RefusalLog,
  ) {}

  handleConnection(socket: WebSocket, request: Admitted): void {
    keepAlive(socket, RELAY_PATIENCE);
    const reference = Line.catch('?').parse(queryOf(request, 'session'));
    const fail = async (error: unknown): Promise<void> => {
      if (socket.readyState !== socket.OPEN) return;
      socket.send(JSON.stringify({ type: 'problem', problem: toProblem(error) } satisfies TerminalOutput));
      socket.close();
      await this.refusals.note(request, error, 'attach', reference);
    };

    const opened = this.open(socket, request, reference, fail);
    let inOrder: Promise<unknown> = opened.catch(fail);
    socket.on('message', (text: Buffer) => {
      inOrder = inOrder
        .then(async () => (await opened)(parseMessage(TerminalInput, text, INPUT_FIX)))
        .catch(fail);
    });
  }

  /** Resolves at the first frame, with the function that passes on input. */
  private async open(
    socket: WebSocket,
    { user }: Admitted,
    reference: string,
    fail: (error: unknown) => Promise<void>,
  ): Promise<(input: TerminalInput) => Promise<void>> {
    let session: SessionRow = await this.sessions.open(user, reference, 'view');
    const { id } = session;
    requireAgent(session);
    const canType = hasAccess(user, session, 'control');
    await audit(this.db, user.name, 'attach', { canType }, id);

    // A grant can be withdrawn while the terminal is open, and an adopted pane outlives its session.
    const recheck = async (): Promise<void> => {
      session = await this.sessions.open(user, id, 'view');
      if (session.status === 'ended') socket.close();
    };
    const unwatch = this.bus.watch(id, () => void recheck().catch(fail));
    if (socket.readyState === socket.CLOSED) unwatch();
    socket.once('close', unwatch);
    const readyAt = performance.now();
    socket.send(JSON.stringify({ type: 'ready', canType } satisfies TerminalOutput));

    const ticket = randomUUID();
    let drew!: () => void;
    const firstFrame = new Promise<void>((resolve) => (drew = resolve));
    const send = await this.bridges.join(
      socket,
      `${session.machineId}:${ticket}`,
      'person',
      this.framesTo(socket, drew),
    );
    await this.calls.ask(session, 'pane.attach', { sessionId: id, ticket });
    await firstFrame;

    return async (input) => {
      requireAccess(user, session, 'control');
      requireAgent(session);
      requireInTime(input, readyAt);
      const dialog = session.choice ? { title: session.choice.title, body: session.choice.body } : undefined;
      if (input.type === 'input')
        await audit(this.db, user.name, 'keys', { typed: AgentText.parse(input.text), dialog }, id);
      send(JSON.stringify(input));
    };
  }

  private framesTo(socket: WebSocket, drew: () => void): (frame: string) => void {
    let skipped: string | undefined;
    const show = (frame: string): void => {
      drew();
      skipped = socket.bufferedAmount > BACKLOG_BYTES ? frame : undefined;
      if (!skipped) socket.send(frame, (error) => !error && skipped && show(skipped));
    };
    return show;
  }
}
