import { setTimeout as delay } from 'node:timers/promises';
import { pollActivity, streamsSafely } from '../control/activity-poller.js';
import { ClientProcess } from '../control/client-process.js';
import { CommandClient } from '../control/command-client.js';
import { OutputWatcher } from '../control/output-watcher.js';
import { quote } from '../control/quote.js';
import { TmuxUnavailableError } from '../errors.js';
import { HUB_SESSION } from '../names.js';
import { listAgents } from '../panes/listing.js';
import type { PaneRegistry } from '../panes/registry.js';
import { TerminalHolder } from '../panes/terminal-holder.js';
import type { TmuxOptions } from '../types.js';
import { prepareServer, readVersions, terminalType, type Versions } from './bootstrap.js';
import { settings } from './settings.js';

/** tmux drops the output that we have left unread for this long, which bounds its memory while we stall. */
const PAUSE_AFTER_SECONDS = 1;

/** Checked once a second, as a backstop for the deaths that the hook misses. */
const SUBSCRIPTION = 'state:%*:#{pane_dead},#{pane_dead_status},#{pane_dead_signal},#{pane_in_mode}';

/** How long another version's client gets to attach, which takes milliseconds where it can. */
const OTHER_VERSION_MS = 2000;

export interface Connection {
  commands: CommandClient;
  /** Null where the panes are polled instead. */
  watcher: OutputWatcher | null;
  terminals: TerminalHolder;
  serverPid: number;
  /** Resolves as soon as either client has gone. */
  interrupted: Promise<void>;
  /** Resolves once the other has been ended too. */
  ended: Promise<void>;
}

export interface ConnectionHandlers {
  output: (paneId: string) => void;
  notification: (line: string) => void;
}

/**
 * Attaches two control clients. The one for commands takes no output, so its replies never queue behind a
 * flood, and while it is attached tmux keeps reading the panes even if we stop reading the other.
 */
export async function connect(
  options: TmuxOptions,
  registry: PaneRegistry,
  handlers: ConnectionHandlers,
  signal: AbortSignal,
): Promise<Connection> {
  const clients: ClientProcess[] = [];
  const attach = (flags: string): ClientProcess => {
    const client = new ClientProcess(options, `ignore-size,${flags}`, signal);
    clients.push(client);
    return client;
  };
  const endClients = async (): Promise<void> => {
    for (const client of clients) client.kill();
    await Promise.all(clients.map((client) => client.ended));
  };

  try {
    const [terminal] = await Promise.all([terminalType(options, signal), prepareServer(options, signal)]);
    const versions = await readVersions(options, signal);

    // One at a time, and before any session work: tmux can crash while a control client is connecting.
    const commandProcess = attach('no-output');
    const commands = new CommandClient(commandProcess, handlers.notification);
    await untilAttached(commandProcess, versions, options.socket);
    const outputProcess = streamsSafely(versions.server)
      ? attach(`pause-after=${PAUSE_AFTER_SECONDS}`)
      : null;
    const watcher = outputProcess && new OutputWatcher(outputProcess, handlers.output);
    await outputProcess?.attached;

    const [server = ''] = await commands.run(`display-message -p ${quote('#{pid} #{start_time}')}`);
    if (server !== registry.server) await skipPaneIds(commands, registry.highestId);
    await commands.run(settings(terminal));

    const agents = await listAgents(commands);
    const unlinked = new Set(agents.filter((agent) => !agent.linked).map((agent) => agent.windowId));
    for (const windowId of unlinked) await commands.run(`link-window -d -s ${windowId} -t =${HUB_SESSION}:`);
    registry.reset(server, agents);
    await commands.run(`refresh-client -B ${quote(SUBSCRIPTION)}`);
    if (!watcher) void pollActivity(commands, handlers.output);

    const terminals = new TerminalHolder(commands);
    for (const agent of agents) terminals.hold(agent);
    const interrupted = Promise.race(clients.map((client) => client.exited));
    const ended = interrupted.then(endClients).then(() => terminals.releaseAll());
    return { commands, watcher, terminals, serverPid: Number.parseInt(server, 10), interrupted, ended };
  } catch (error) {
    await endClients();
    throw error;
  }
}

/** A control client of tmux 3.6 never hears from an older server, and neither side says so. */
async function untilAttached(
  client: ClientProcess,
  { server, program }: Versions,
  socket: string,
): Promise<void> {
  if (server === program) return client.attached;
  const isLate = await Promise.race([client.attached, delay(OTHER_VERSION_MS, true, { ref: false })]);
  if (!isLate) return;
  throw new TmuxUnavailableError(
    `The agents run under tmux ${server}, and the installed tmux ${program} cannot attach to it. Put ${server} ` +
      `first on PATH, or end them with \`tmux -S ${socket} kill-server\` and resume their sessions.`,
  );
}

/**
 * A new server numbers its panes from zero again. Using up the ids that we have handed out means that a stale
 * one can never name another agent. A pane with an empty command has no process, so each takes microseconds.
 */
async function skipPaneIds(commands: CommandClient, count: number): Promise<void> {
  const target = `=${HUB_SESSION}:0`;
  const skipOne = `split-window -d -t ${target} '' ; kill-pane -a -t ${target}`;
  await Promise.all(Array.from({ length: count }, () => commands.run(skipOne)));
}
