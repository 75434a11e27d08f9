import { execFile } from 'node:child_process';

/** `tmux -V` asks no server, so only a broken program takes this long. */
const VERSION_TIMEOUT_MS = 5000;

/** Such as `3.3a`, or null where the program is missing or is not tmux. */
export function tmuxVersion(program = 'tmux'): Promise<string | null> {
  return new Promise((resolve) => {
    execFile(program, ['-V'], { timeout: VERSION_TIMEOUT_MS, env: process.env }, (error, stdout) => {
      resolve(error ? null : (/^tmux (\S+)/.exec(stdout)?.[1] ?? null));
    });
  });
}

/** Why a worker cannot use this version, if so. One with no number, such as `master`, is taken to be new. */
export function tmuxFault(version: string | null): string | null {
  if (!version) return 'tmux is not installed';
  const isOld = /^\d/.test(version) && version.localeCompare('3.2', 'en', { numeric: true }) < 0;
  return isOld ? `tmux ${version} is too old; a worker needs 3.2 or later` : null;
}
