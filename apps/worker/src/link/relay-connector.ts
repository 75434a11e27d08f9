import type { Socket } from 'node:net';
import { AbstractConnector } from 'ioredis';
import { createWebSocketStream } from 'ws';
import { openSocket, type Endpoint } from '#client';
import { keepAlive, LinkPath, RELAY_PATIENCE } from '#protocol';

/**
 * Makes ioredis reach Redis through the coordinator's relay. `lost` cuts its connections,
 * since a worker without its lease must take no calls.
 */
export function relayConnector(
  endpoint: Endpoint,
  lost: AbortSignal,
  onRefusal: (reason: string) => void,
): new () => AbstractConnector {
  return class RelayConnector extends AbstractConnector {
    constructor() {
      super(0);
    }

    /** Returns a stream that connects later, as a socket does. ioredis gives up for good on a rejection. */
    async connect(): Promise<Socket> {
      this.stream = await new Promise<Socket>((resolve) => {
        let stream: Socket;
        openSocket(endpoint, LinkPath.RELAY, (socket) => {
          const self = (): Socket => stream;
          const duplex = createWebSocketStream(socket).on('error', () => undefined);
          stream = Object.assign(duplex, {
            connecting: true,
            setNoDelay: self,
            setKeepAlive: self,
            setTimeout: self,
          }) as unknown as Socket;

          const cut = (): void => socket.terminate();
          lost.addEventListener('abort', cut);
          keepAlive(socket, RELAY_PATIENCE);
          socket.on('open', () =>
            lost.aborted ? cut() : Object.assign(stream, { connecting: false }).emit('connect'),
          );
          socket.on('close', (_code, reason) => {
            if (reason.length > 0) onRefusal(reason.toString());
            lost.removeEventListener('abort', cut);
            stream.destroy();
          });
          resolve(stream);
        }).catch(() => stream.destroy());
      });
      return this.stream;
    }
  };
}
