import { existsSync, realpathSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { readState } from './files.js';
import { membershipFile, musterHome, workerDir, type Membership } from './home.js';
import { socketPath } from './socket.js';

/** Set in every pane that a worker starts, to its session's folder. */
export const PANE_MARKER = 'MUSTER_PANE';

export interface Credential {
  sessionId: string;
  token: string;
}

export function credentialFile(sessionDir: string): string {
  return join(sessionDir, 'credential.json');
}

export function paneLink(workerFolder: string, paneId: string): string {
  return join(workerFolder, 'panes', paneId);
}

export function tmuxSocket(workerFolder: string): string {
  return socketPath(workerFolder, 'tmux.sock');
}

function sessionDir(): string | undefined {
  const { [PANE_MARKER]: marked, TMUX, TMUX_PANE } = process.env;
  if (marked || !TMUX || !TMUX_PANE) return marked || undefined;
  const socket = TMUX.replace(/,\d+,-?\d+$/, '');
  const worker = [workerDir(musterHome()), dirname(socket)].find(
    (dir) => tmuxSocket(dir) === socket && existsSync(join(dir, 'machine.json')),
  );
  return worker && paneLink(worker, TMUX_PANE);
}

/** Null outside Muster's panes. Inside one, it has the agent's own login, unless the session is over. */
export function currentPane(): Partial<Credential & { url: string }> | null {
  const dir = sessionDir();
  if (!dir) return null;
  if (!existsSync(dir)) return {};
  const home = join(realpathSync(dir), '..', '..', '..');
  return {
    ...readState<Credential>(credentialFile(dir)),
    url: readState<Membership>(membershipFile(home))?.url,
  };
}
