import { spawn, type ChildProcess } from 'node:child_process';
import { once } from 'node:events';
import { closeSync, openSync, renameSync, statSync } from 'node:fs';
import { join } from 'node:path';
import { fileURLToPath } from 'node:url';
import { makePrivateDir } from '#home';
import { progress } from '../output/progress.js';

const MAIN = fileURLToPath(new URL('../main.js', import.meta.url));

/** A log that has passed this size is set aside at the next start. One old log is kept. */
const LOG_BYTES = 20 * 1024 * 1024;

const RESTART_MS = 500;

/** Runs a `muster` command with its output in a log. `ready` gives what it announces, or why it failed. */
export function launch<Ready>(
  home: string,
  name: string,
  args: string[],
  env: NodeJS.ProcessEnv,
): { child: ChildProcess; ready: Promise<Ready> } {
  const logFile = join(makePrivateDir(join(home, 'logs')), `${name}.log`);
  if ((statSync(logFile, { throwIfNoEntry: false })?.size ?? 0) > LOG_BYTES)
    renameSync(logFile, `${logFile}.old`);
  const log = openSync(logFile, 'a', 0o600);
  // Detached, so that Ctrl-C reaches the supervisor alone and it stops the parts in order.
  const child = spawn(process.execPath, [MAIN, ...args], {
    env,
    detached: true,
    stdio: ['ignore', log, log, 'ipc'],
  });
  closeSync(log);

  const announced = new Promise<Ready>((resolve, reject) => {
    child.on('message', ({ ready, error, step }: { ready?: Ready; error?: string; step?: string }) => {
      if (error) reject(new Error(error));
      else if (ready) resolve(ready);
      else progress(step);
    });
    child.on('error', reject);
    child.on('close', () =>
      reject(new Error(`\`muster ${name}\` ended before it was ready. See ${logFile}.`)),
    );
  });
  return { child, ready: announced };
}

/** A `muster` command that is started again whenever it ends. */
export class Supervised {
  private child: ChildProcess | undefined;
  private restart: NodeJS.Timeout | undefined;
  private stopped = false;

  constructor(
    private readonly home: string,
    private readonly args: string[],
    private readonly env: () => NodeJS.ProcessEnv,
  ) {}

  /** Resolves when this run is ready. */
  async start(): Promise<void> {
    if (this.stopped) return;
    const { child, ready } = launch(this.home, this.args[0]!, this.args, this.env());
    this.child = child;
    child.on('exit', () => {
      this.child = undefined;
      // A later run that fails has said why in its log, and is tried again.
      if (!this.stopped)
        this.restart = setTimeout(() => void this.start().catch(() => undefined), RESTART_MS);
    });
    await ready;
  }

  /** Has it start again, with the environment as it is now. */
  refresh(): void {
    this.child?.kill();
  }

  async stop(): Promise<void> {
    this.stopped = true;
    clearTimeout(this.restart);
    if (this.child?.kill()) await once(this.child, 'exit');
  }
}
