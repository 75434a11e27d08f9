import { accessSync, constants } from 'node:fs';
import { resolve } from 'node:path';
import type { CommandClient } from '../control/command-client.js';
import { branch, quote, quoteUnexpanded, sequence } from '../control/quote.js';
import { TmuxCommandError } from '../errors.js';
import { HUB_SESSION, NAME_OPTION, SESSION_NAME_FORMAT, sessionName } from '../names.js';
import type { SpawnRequest } from '../types.js';
import { AGENT_FORMAT, parseAgents, type Agent } from './listing.js';

/** tmux's own limit on a window's width and height. */
const LARGEST_SIDE = 10_000;

/** Everything happens on one line, so that no crash of ours leaves a pane unnamed, unpinned or unheard. */
export async function spawnAgent(commands: CommandClient, request: SpawnRequest): Promise<Agent> {
  check(request);
  const { name } = request;
  const session = `new-${name}`;
  const target = `=${session}:`;
  const size = `-x ${request.columns} -y ${request.rows}`;
  const words = [
    `new-session -d -E -s ${session} -n ${quote(name)} ${size} -c ${quoteUnexpanded(resolve(request.cwd))}`,
    ...Object.entries(request.env).map(([key, value]) => `-e ${quote(`${key}=${value}`)}`),
    '--',
    ...launcher(request.argv).map(quote),
  ];
  const create = sequence(
    words.join(' '),
    `set-option -p -t ${target} -- ${NAME_OPTION} ${quote(name)}`,
    // This pins the one window. The global `window-size manual` crashes the server at the next new session.
    `resize-window -t ${target} ${size}`,
    `link-window -d -s ${target} -t =${HUB_SESSION}:`,
    `list-panes -t ${target} -F ${AGENT_FORMAT}`,
    `rename-session -t ${target} ${quote(SESSION_NAME_FORMAT)}`,
  );
  const taken = `#{W:#{P:#{?#{==:#{${NAME_OPTION}},${name}},1,}}}`;

  const [agent] = parseAgents(await commands.run(branch(`=${HUB_SESSION}:`, taken, '', create)));
  if (!agent) throw new Error(`A pane named ${name} already exists`);
  return agent;
}

/** Killing only the session would leave the agent running in the hub; only the window, a person's other windows. */
export async function removeAgent(commands: CommandClient, paneId: string, windowId: string): Promise<void> {
  const kills = [`kill-window -t ${windowId}`, `kill-session -t =${sessionName(paneId)}`];
  await Promise.all(kills.map((kill) => commands.run(kill).catch(allowMissing)));
}

function allowMissing(error: unknown): void {
  if (!(error instanceof TmuxCommandError && error.isMissingTarget)) throw error;
}

/**
 * tmux hands a one-word command to a shell. `env` replaces itself with the program instead, and says why on
 * the screen when it cannot. It would take a path with `=` in it for a variable, so `exec` serves there.
 */
function launcher(argv: string[]): string[] {
  if (argv[0]?.includes('=')) return ['/bin/sh', '-c', 'exec "$0" "$@"', ...argv];
  return ['/usr/bin/env', '--', ...argv];
}

function check({ name, argv, cwd, env, columns, rows }: SpawnRequest): void {
  if (!/^[a-z0-9-]+$/.test(name)) {
    throw new RangeError(`A pane's name takes only a-z, 0-9 and dashes, unlike ${JSON.stringify(name)}`);
  }
  if (!argv[0]) throw new RangeError('A pane needs a program to run');
  if (![columns, rows].every((side) => Number.isInteger(side) && side >= 1 && side <= LARGEST_SIDE)) {
    throw new RangeError(`A pane cannot be ${columns}x${rows}`);
  }
  for (const key of Object.keys(env)) {
    if (key === '' || key.includes('='))
      throw new RangeError(`${JSON.stringify(key)} cannot name a variable`);
  }
  // Where tmux cannot enter the directory, it starts the program in the home directory without a word.
  accessSync(`${resolve(cwd)}/`, constants.X_OK);
}
