import { WebSocketGateway, type OnGatewayConnection } from '@nestjs/websockets';
import type { WebSocket } from 'ws';
import { keepAlive, StreamRequest } from '#protocol';
import type { Admitted } from '../access/permission.js';
import { requireAccess } from '../access/rules.js';
import { RefusalLog } from '../audit/refusal-log.js';
import { Bus } from '../backing/bus.js';
import { toProblem } from '../http/problem.js';
import { parseMessage } from '../http/socket-message.js';
import type { SocketOptions } from '../http/socket.adapter.js';
import { SessionsService } from '../sessions/sessions.service.js';
import { ENTRIES_PER_READ } from './follow-sql.js';
import { Subscriber } from './subscriber.js';
import { TimelineService } from './timeline.service.js';

/** A client that answers no ping for this many seconds is dropped. It resumes from its last `seq`. */
const CLIENT_PATIENCE = 30;

const REQUEST_FIX =
  'Send JSON such as {"event": "follow", "data": {"session": "NAME", "after": 0}} or {"event": "list"}.';

@WebSocketGateway({
  path: '/v1/stream',
  allow: { needs: 'viewer', agents: true },
  maxPayload: 4096,
} satisfies SocketOptions)
export class StreamGateway implements OnGatewayConnection {
  constructor(
    private readonly bus: Bus,
    private readonly sessions: SessionsService,
    private readonly timeline: TimelineService,
    private readonly refusals: RefusalLog,
  ) {}

  handleConnection(socket: WebSocket, request: Admitted): void {
    keepAlive(socket, CLIENT_PATIENCE);
    const subscriber = new Subscriber(socket, request.user);
    // In order, so that an unfollow cannot overtake its follow.
    let handled = Promise.resolve();
    socket.on('message', (message: Buffer) => {
      handled = handled
        .then(() => this.handle(subscriber, parseMessage(StreamRequest, message, REQUEST_FIX)))
        .catch(async (error: unknown) => {
          await this.refusals.note(request, error, 'GET /v1/stream');
          await subscriber.send([{ event: 'problem', data: toProblem(error) }]);
        });
    });
  }

  private async handle(subscriber: Subscriber, request: StreamRequest): Promise<void> {
    if (request.event === 'ping') return subscriber.send([{ event: 'pong' }]);
    if (request.event === 'list') return this.followList(subscriber);
    const session = await this.sessions.find(request.data.session);
    if (request.event === 'unfollow') return subscriber.drop(session.id);
    requireAccess(subscriber.user, session, 'view');
    this.followTimeline(subscriber, session.id, request.data.after);
  }

  private followTimeline(subscriber: Subscriber, sessionId: string, from: number): void {
    let after = from;
    subscriber.feed(
      sessionId,
      (wake) => this.bus.watch(sessionId, wake),
      async () => {
        const entries = await this.timeline.next(subscriber.user, { sessionId, after });
        await subscriber.send(entries.map((entry) => ({ event: 'entry', data: { sessionId, ...entry } })));
        after = entries.at(-1)?.seq ?? after;
        return entries.length === ENTRIES_PER_READ;
      },
    );
  }

  private followList(subscriber: Subscriber): void {
    // Null means that a fresh snapshot is due.
    let changed: Set<string> | null = null;
    const watch = (wake: () => void): (() => void) => {
      const onChange = (id: string): void => {
        if (!id.startsWith('s-')) return;
        changed?.add(id);
        wake();
      };
      const onGap = (): void => {
        changed = null;
        wake();
      };
      // What a user may see and do in every session follows from their role.
      let { role } = subscriber.user;
      const unwatch = this.bus.watch(subscriber.user.id, () => {
        if (role !== subscriber.user.role) onGap();
        ({ role } = subscriber.user);
      });
      this.bus.all.on('changed', onChange).on('gap', onGap);
      return () => {
        unwatch();
        this.bus.all.off('changed', onChange).off('gap', onGap);
      };
    };

    subscriber.feed('list', watch, async () => {
      const ids = changed;
      changed = new Set();
      if (ids) {
        const sessions = await this.sessions.listByIds(subscriber.user, [...ids]);
        await subscriber.send(sessions.map((data) => ({ event: 'session', data })));
      } else {
        const data = await this.sessions.list(subscriber.user, { ended: false, limit: null });
        await subscriber.send([{ event: 'sessions', data }]);
      }
      return false;
    });
  }
}
