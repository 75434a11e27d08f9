import { execFile } from 'node:child_process';
import { existsSync } from 'node:fs';
import { HostError } from './code-host.js';

/** GitHub gives up on a request after ten seconds, so this leaves room for a slow network. */
const TIMEOUT_MS = 45_000;

/** Colour, a pager or a trace would garble the answer, and nobody is there to answer a prompt. */
const UNATTENDED: NodeJS.ProcessEnv = {
  GH_PROMPT_DISABLED: '1',
  GH_NO_UPDATE_NOTIFIER: '1',
  GH_PAGER: 'cat',
  NO_COLOR: '1',
  CLICOLOR_FORCE: undefined,
  GH_FORCE_TTY: undefined,
  GH_DEBUG: undefined,
  DEBUG: undefined,
};

export interface RunOptions {
  cwd: string;
  env: NodeJS.ProcessEnv;
}

export interface Exit {
  code: number;
  stdout: string;
  stderr: string;
}

/** Throws only when the program does not run to its end. */
export function run(program: 'gh' | 'ssh', args: string[], options: RunOptions, input = ''): Promise<Exit> {
  // Nothing here reads the directory, and a missing one would look like a missing program.
  const cwd = existsSync(options.cwd) ? options.cwd : '/';
  const env = { ...options.env, ...UNATTENDED };
  return new Promise((resolve, reject) => {
    const child = execFile(
      program,
      args,
      { cwd, env, timeout: TIMEOUT_MS, killSignal: 'SIGKILL', maxBuffer: Infinity },
      (error, stdout, stderr) => {
        const code = error ? error.code : 0;
        if (typeof code === 'number') resolve({ code, stdout, stderr });
        else if (code === 'ENOENT')
          reject(
            new HostError(`Pull requests need \`${program}\`, which is not on the worker's PATH.`, false),
          );
        else if (code) reject(new HostError(`Cannot run \`${program}\`: ${code}.`, code !== 'EACCES'));
        else reject(new HostError(`\`${program}\` ${error?.killed ? 'timed out' : 'was killed'}.`, true));
      },
    );
    // A program that fails early does not read its input, and its exit says why.
    child.stdin?.on('error', () => undefined).end(input);
  });
}
