import { EventEmitter } from 'node:events';
import { mkdir } from 'node:fs/promises';
import { dirname, resolve } from 'node:path';
import { setTimeout as delay } from 'node:timers/promises';
import { connect, type Connection, type ConnectionHandlers } from './connection/connect.js';
import { Reconnector } from './connection/reconnector.js';
import { PaneGoneError, TmuxCommandError, TmuxUnavailableError } from './errors.js';
import { readWithExits } from './panes/exit.js';
import { paste, removeStalePastes, sendKey, sendLiteral } from './panes/input.js';
import { removeAgent, spawnAgent } from './panes/lifecycle.js';
import { listAgents } from './panes/listing.js';
import { PaneRegistry } from './panes/registry.js';
import { readHistory, readSnapshot } from './panes/screen.js';
import type { PaneInfo, Snapshot, SpawnRequest, TmuxOptions } from './types.js';

/** A server that does not answer must not hold up a shutdown. It is then left running. */
const CLOSE_PATIENCE_MS = 3000;

interface TmuxEvents {
  /** The pane has drawn something. One draw may be announced more than once. */
  output: [paneId: string];
  /** The pane may have died, been removed, or entered or left copy mode. */
  changed: [paneId: string];
  /** Events were missed and panes may be gone: list and read them again. */
  reconnected: [];
}

/**
 * A private tmux server and the agent panes on it. Commands reach tmux in the order they are called, and
 * wait while the connection is being restored. One instance never gives the same pane id to two panes.
 */
export class TmuxServer extends EventEmitter<TmuxEvents> {
  readonly socket: string;
  private readonly scratchDir: string;
  private readonly registry = new PaneRegistry();
  private readonly reconnector: Reconnector;
  private closing: Promise<void> | null = null;

  /** Starts the server, or attaches to the one that is running. Only one instance may hold a socket. */
  static async open(options: TmuxOptions): Promise<TmuxServer> {
    const socket = resolve(options.socket);
    await mkdir(dirname(socket), { recursive: true, mode: 0o700 });
    await removeStalePastes(options.scratchDir);
    const server = new TmuxServer({ ...options, socket });
    await server.reconnector.current;
    return server;
  }

  private constructor(options: TmuxOptions) {
    super();
    this.socket = options.socket;
    this.scratchDir = options.scratchDir;
    const handlers: ConnectionHandlers = {
      output: (paneId) => {
        if (this.registry.has(paneId)) this.emit('output', paneId);
      },
      notification: (line) => {
        const paneId = this.registry.changedBy(line);
        if (paneId !== undefined) this.emit('changed', paneId);
      },
    };
    this.reconnector = new Reconnector(
      (signal) => connect(options, this.registry, handlers, signal),
      () => this.emit('reconnected'),
    );
  }

  /** Each agent pane once, dead or alive. */
  async listPanes(): Promise<PaneInfo[]> {
    const { commands, serverPid } = await this.connection();
    return readWithExits(
      serverPid,
      async () => (await listAgents(commands)).map((agent) => agent.info),
      (panes) => panes.map((pane) => pane.exit),
    );
  }

  async spawn(request: SpawnRequest): Promise<PaneInfo> {
    const { commands, terminals } = await this.connection();
    const agent = await spawnAgent(commands, request);
    this.registry.add(agent);
    terminals.hold(agent);
    // The pane may have drawn, or even died, before the caller could know its id.
    setImmediate(() => {
      this.emit('output', agent.info.id);
      this.emit('changed', agent.info.id);
    });
    return agent.info;
  }

  snapshot(paneId: string): Promise<Snapshot> {
    return this.onPane(paneId, ({ commands, serverPid }) =>
      readWithExits(
        serverPid,
        () => readSnapshot(commands, paneId),
        (snapshot) => [snapshot.exit],
      ),
    );
  }

  /** Up to `lines` rows of scrollback and then the visible rows, with their colour codes. */
  history(paneId: string, lines: number): Promise<string> {
    return this.onPane(paneId, ({ commands }) => readHistory(commands, paneId, lines));
  }

  /** Pastes byte for byte, in brackets if the program has asked for them. */
  paste(paneId: string, text: string): Promise<void> {
    return this.onPane(paneId, ({ commands }) => paste(commands, paneId, text, this.scratchDir));
  }

  sendKey(paneId: string, name: string): Promise<void> {
    return this.onPane(paneId, ({ commands }) => sendKey(commands, paneId, name));
  }

  sendLiteral(paneId: string, text: string): Promise<void> {
    return this.onPane(paneId, ({ commands }) => sendLiteral(commands, paneId, text));
  }

  /** The pane then keeps this size, whoever attaches. */
  async resize(paneId: string, { columns, rows }: { columns: number; rows: number }): Promise<void> {
    await this.onPane(paneId, ({ commands }) =>
      commands.run(`resize-window -t ${paneId} -x ${columns} -y ${rows}`),
    );
  }

  /** Kills the pane's window and its session, if they are still there. The process gets only a hang-up. */
  async remove(paneId: string): Promise<void> {
    const { commands, watcher, terminals } = await this.connection();
    const windowId = this.registry.windowOf(paneId);
    if (windowId === undefined) return;
    await removeAgent(commands, paneId, windowId);
    this.registry.delete(paneId);
    watcher?.forget(paneId);
    terminals.release(paneId);
    this.emit('changed', paneId);
  }

  /** Detaches and leaves the agents running. A server with no agent pane is ended. */
  close(): Promise<void> {
    return (this.closing ??= this.detach());
  }

  private async detach(): Promise<void> {
    this.reconnector.stopRenewing();
    // Losing the connection is what follows `kill-server`, and otherwise leaves nothing more to do.
    const tidied = this.endIfEmpty().catch(() => undefined);
    await Promise.race([tidied, delay(CLOSE_PATIENCE_MS, undefined, { ref: false })]);
    await this.reconnector.stop();
  }

  private async endIfEmpty(): Promise<void> {
    const { commands, ended } = await this.reconnector.current;
    if ((await listAgents(commands)).length > 0) return;
    await commands.run('kill-server');
    await ended;
  }

  private connection(): Promise<Connection> {
    if (this.closing) return Promise.reject(new TmuxUnavailableError('The connection to tmux is closed'));
    return this.reconnector.current;
  }

  private async onPane<T>(paneId: string, action: (connection: Connection) => Promise<T>): Promise<T> {
    const connection = await this.connection();
    const gone = (): PaneGoneError => new PaneGoneError(`There is no agent pane ${paneId}`);
    // This also keeps anything but a real pane id out of the command line.
    if (!this.registry.has(paneId)) throw gone();
    try {
      return await action(connection);
    } catch (error) {
      throw error instanceof TmuxCommandError && error.isMissingTarget ? gone() : error;
    }
  }
}
