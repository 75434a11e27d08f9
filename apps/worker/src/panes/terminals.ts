import { Injectable } from '@nestjs/common';
import type { WebSocket } from 'ws';
import { openSocket } from '#client';
import { log } from '#log';
import { keepAlive, LinkPath, RELAY_PATIENCE, TerminalInput, type TerminalOutput } from '#protocol';
import { Lease } from '../link/lease.js';
import type { Pane } from './pane.js';
import { Panes } from './panes.js';

/** The least that the screen readers hold at. A smaller terminal sees part of the pane, and changes nothing. */
const LEAST = { columns: 80, rows: 24 };

/** Shows a pane to whoever is attached, and passes on their keys. Nothing flows while nobody is. */
@Injectable()
export class Terminals {
  constructor(
    private readonly lease: Lease,
    private readonly panes: Panes,
  ) {
    panes.setMaxListeners(0);
  }

  async open(pane: Pane, ticket: string): Promise<void> {
    let isResized = false;
    let typing = Promise.resolve();
    const act = async ({ data: input }: ReturnType<typeof TerminalInput.safeParse>): Promise<void> => {
      if (input?.type === 'input') await pane.host.sendLiteral(input.text.replaceAll('\0', ''));
      if (input?.type !== 'size') return;
      isResized = input.columns >= LEAST.columns && input.rows >= LEAST.rows;
      await pane.host.resize?.(isResized ? input : pane.profile.pane);
    };
    const inOrder = (work: () => Promise<void> | undefined): void => {
      typing = typing
        .then(work)
        .catch((err: unknown) => log.debug({ err }, "a terminal's input did not reach its pane"));
    };

    const socket = await openSocket(
      this.lease.endpoint,
      `${LinkPath.TERMINAL}?ticket=${ticket}`,
      (opening) => {
        opening.on('message', (text: Buffer) =>
          inOrder(() => act(TerminalInput.safeParse(JSON.parse(text.toString())))),
        );
        opening.on('close', () =>
          inOrder(() => (isResized ? pane.host.resize?.(pane.profile.pane) : undefined)),
        );
      },
    );
    keepAlive(socket, RELAY_PATIENCE);
    this.show(pane, socket);
  }

  private show(pane: Pane, socket: WebSocket): void {
    let sent = '';
    let isSending = false;
    // A frame that comes while the last is still on its way is passed over, so a slow line shows the present.
    const draw = (looked: Pane): void => {
      if (looked !== pane || isSending) return;
      const frame = pane.view?.frame;
      const message =
        frame &&
        JSON.stringify({
          type: 'frame',
          text: frame.text,
          columns: frame.columns,
          cursor: frame.cursor,
        } satisfies TerminalOutput);
      if (!message || message === sent) return pane.isGone ? socket.close() : undefined;
      isSending = true;
      socket.send((sent = message), (error) => {
        isSending = false;
        if (!error) draw(pane);
      });
    };
    this.panes.on('looked', draw);
    socket.on('close', () => this.panes.off('looked', draw));
    draw(pane);
  }
}
