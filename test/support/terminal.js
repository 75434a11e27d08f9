import { execFileSync, spawnSync } from 'node:child_process';
import { randomBytes } from 'node:crypto';
import { join } from 'node:path';
import { MAIN } from './cli.js';
import { eventually } from './eventually.js';

/** A person's terminal: a shell in a tmux server of its own, where `muster` is logged in to the cluster. */
export function openTerminal(cluster, { columns = 120, rows = 40 } = {}) {
  const socket = join(cluster.dir, `terminal-${randomBytes(4).toString('hex')}`);
  const env = {
    PATH: process.env.PATH,
    LANG: 'C.UTF-8',
    ...cluster.muster.env,
    MAIN,
    NODE: process.execPath,
  };
  const tmux = (...args) =>
    execFileSync('tmux', ['-u', '-f', '/dev/null', '-S', socket, ...args], { env, encoding: 'utf8' });
  tmux('new-session', '-d', '-x', `${columns}`, '-y', `${rows}`, '-c', cluster.workDir, 'sh', '-i');

  const terminal = {
    socket,
    tmux,
    type: (line) => tmux('send-keys', '-l', line) + tmux('send-keys', 'Enter'),
    screen: () => tmux('capture-pane', '-p', '-J'),
    shows: (text) =>
      eventually(() => {
        if (!terminal.screen().includes(text))
          throw new Error(`the terminal does not show "${text}":\n${terminal.screen()}`);
      }),
    close: () => spawnSync('tmux', ['-S', socket, 'kill-server']),
  };
  terminal.type('muster() { "$NODE" "$MAIN" "$@"; echo "[exit $?]"; }');
  cluster.cleanUps.push(terminal.close);
  return terminal;
}
