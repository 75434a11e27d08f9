import { spawnSync } from 'node:child_process';
import { resolve } from 'node:path';
import { connect, localMachine } from '../connect.js';
import { CliError } from '../exit.js';
import type { JsonOption } from '../options.js';
import { describeSession } from '../output/describe-session.js';
import { printResult } from '../output/print.js';
import { bindStarted } from '../terminal.js';

interface Options extends JsonOption {
  pane?: string;
  socket?: string;
  tool?: string;
  name?: string;
}

/** tmux itself resolves the target, so any form that the person knows will do. */
function findPane(target: string, socket: string | undefined): { socket: string; pane: string } {
  const server = ['-N', ...(socket ? ['-S', socket] : [])];
  // `display` answers with empty fields for a missing pane, so another command goes first.
  const ask = [
    'capture-pane',
    '-p',
    '-S',
    '0',
    '-E',
    '0',
    '-t',
    target,
    ';',
    'display',
    '-p',
    '-t',
    target,
    '#{pane_id} #{socket_path}',
  ];
  const { stdout, stderr, error } = spawnSync('tmux', [...server, ...ask], { encoding: 'utf8' });
  const [, pane, path] = /(%\d+) (.+)\n$/.exec(stdout ?? '') ?? [];
  if (pane && path) return { pane, socket: resolve(socket ?? path) };
  throw new Error(
    `tmux has no pane ${target} (${error?.message ?? stderr.trim()}). See \`tmux list-panes -a\`.`,
  );
}

export default async function adopt(argument: string | undefined, options: Options): Promise<void> {
  const target = argument ?? options.pane ?? process.env.TMUX_PANE;
  if (!target)
    throw new CliError('usage', 'Name the pane, as in `muster adopt %3`. `tmux list-panes -a` lists them.');
  const machine = localMachine();
  if (!machine)
    throw new Error('Adopting needs a worker on this machine. Run `muster up` or `muster worker`.');

  const client = connect();
  const session = await client.adopt({
    ...findPane(target, options.socket),
    machine: machine.id,
    tool: options.tool,
    name: options.name,
  });
  await bindStarted(client, session);
  printResult(options, session, describeSession);
}
