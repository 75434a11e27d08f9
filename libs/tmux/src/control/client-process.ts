import { spawn, type ChildProcess, type ChildProcessWithoutNullStreams } from 'node:child_process';
import type { Readable } from 'node:stream';
import { TmuxUnavailableError } from '../errors.js';
import { HUB_SESSION } from '../names.js';
import type { TmuxOptions } from '../types.js';

/** Nothing is ever written to the watchdog, so `read` returns only when this process is gone. */
const WATCHDOG_SCRIPT = 'read line; kill -9 "$1"';

/**
 * A `tmux -C` process attached to the hub. It never outlives us: an orphan with unread output stays
 * attached, tmux then stops reading the panes, and every agent blocks. Only SIGKILL clears that.
 */
export class ClientProcess {
  /** Settles once commands may be sent. One sent earlier can run before the attach. */
  readonly attached: Promise<void>;
  /** Resolves as the client ends. */
  readonly exited: Promise<void>;
  /** Resolves once its watchdog has ended too. */
  readonly ended: Promise<void>;
  private readonly child: ChildProcessWithoutNullStreams;

  constructor(options: TmuxOptions, flags: string, signal: AbortSignal) {
    signal.throwIfAborted();
    const attach = ['attach-session', '-E', '-f', flags, '-t', `=${HUB_SESSION}`];
    // Both are detached, so that a signal to our process group cannot take the watchdog with us.
    this.child = spawn(options.program ?? 'tmux', ['-u', '-N', '-S', options.socket, '-C', ...attach], {
      env: options.env,
      cwd: '/',
      detached: true,
    });
    const watchdog =
      this.child.pid === undefined
        ? undefined
        : spawn('/bin/sh', ['-c', WATCHDOG_SCRIPT, 'muster-tmux-watchdog', String(this.child.pid)], {
            env: {},
            cwd: '/',
            detached: true,
            stdio: ['pipe', 'ignore', 'ignore'],
          });

    const kill = (): void => this.kill();
    signal.addEventListener('abort', kill);
    this.child.stdin.on('error', kill);
    this.child.stdout.on('error', kill);
    this.child.stderr.resume();
    // An unguarded client is not safe to keep.
    const watchdogEnded = watchdog && exitOf(watchdog).then(kill);

    this.exited = exitOf(this.child);
    this.ended = this.exited.then(async () => {
      signal.removeEventListener('abort', kill);
      // Killed rather than sent its end of file: the pid that it holds is now free for reuse.
      watchdog?.kill('SIGKILL');
      // The server holds the far ends of these, and may be in no state to close them.
      for (const stream of this.child.stdio) stream?.destroy();
      await watchdogEnded;
    });
    this.attached = this.untilAttached();
  }

  get output(): Readable {
    return this.child.stdout;
  }

  /** Each line must hold a command, since an empty one detaches the client. */
  write(lines: string): void {
    this.child.stdin.write(`${lines}\n`);
  }

  kill(): void {
    this.child.kill('SIGKILL');
  }

  private untilAttached(): Promise<void> {
    return new Promise((resolve, reject) => {
      let greeting = '';
      const listen = (chunk: Buffer): void => {
        greeting += chunk.toString('latin1');
        if (!greeting.includes('%session-changed ')) return;
        this.output.off('data', listen);
        resolve();
      };
      this.output.on('data', listen);
      void this.ended.then(() =>
        reject(new TmuxUnavailableError('tmux ended the control client as it attached')),
      );
    });
  }
}

function exitOf(child: ChildProcess): Promise<void> {
  return new Promise((resolve) => {
    child.on('exit', () => resolve());
    child.on('error', () => resolve());
  });
}
