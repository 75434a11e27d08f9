import { WebSocketGateway, type OnGatewayConnection } from '@nestjs/websockets';
import type { WebSocket } from 'ws';
import { keepAlive, LinkPath, MAX_BODY_BYTES, RELAY_PATIENCE } from '#protocol';
import type { Admitted } from '../access/permission.js';
import { queryOf, type SocketOptions } from '../http/socket.adapter.js';
import { Bridges } from './bridges.js';

/** The worker's end of a terminal. */
@WebSocketGateway({
  path: LinkPath.TERMINAL,
  allow: { needs: 'worker' },
  maxPayload: MAX_BODY_BYTES,
} satisfies SocketOptions)
export class PaneGateway implements OnGatewayConnection {
  constructor(private readonly bridges: Bridges) {}

  handleConnection(socket: WebSocket, request: Admitted): void {
    keepAlive(socket, RELAY_PATIENCE);
    const name = `${request.worker.machineId}:${queryOf(request, 'ticket')}`;
    const joined = this.bridges.join(socket, name, 'pane', (message) => socket.send(message));
    joined.catch(() => socket.close());
    // Frames wait for the bridge, since the first one tells the person's end that it may type.
    socket.on(
      'message',
      (frame: Buffer) =>
        void joined.then(
          (send) => send(frame.toString()),
          () => undefined,
        ),
    );
  }
}
