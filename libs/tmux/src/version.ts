import { execFile } from 'node:child_process';

/** `tmux -V` asks no server, so only a broken program takes this long. */
const VERSION_TIMEOUT_MS = 5000;

/** Such as `3.3a`, or null where the program is missing or is not tmux. */
export function tmuxVersion(program = 'tmux'): Promise<string | null> {
  return new Promise((resolve) => {
    execFile(program, ['-V'], { timeout: VERSION_TIMEOUT_MS }, (error, stdout) => {
      resolve(error ? null : (/^tmux (\S+)/.exec(stdout)?.[1] ?? null));
    });
  });
}
