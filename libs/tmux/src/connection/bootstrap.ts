import { execFile } from 'node:child_process';
import { setTimeout as delay } from 'node:timers/promises';
import { TmuxUnavailableError } from '../errors.js';
import { HUB_SESSION } from '../names.js';
import type { TmuxOptions } from '../types.js';

/** A killed client leaves the server's list within one pass of its event loop. */
const OLD_CLIENT_POLL_MS = 10;

/** A watchdog ends its client in milliseconds. One that is still there after this long has lost its watchdog. */
const OLD_CLIENT_GRACE_MS = 500;

export interface Versions {
  server: string;
  program: string;
}

interface Outcome {
  ok: boolean;
  /** What the program printed, or why it failed. */
  text: string;
}

/** Leaves a running server with a hub and no control client on it, which is when attaching is safe. */
export async function prepareServer(options: TmuxOptions, signal: AbortSignal): Promise<void> {
  await clearOldClients(options, signal);
  if ((await tmux(options, ['has-session', '-t', `=${HUB_SESSION}`], signal)).ok) return;

  // The hub's own pane ends at once and remains, so the hub costs no process.
  const remain = ['set-option', '-g', 'remain-on-exit', 'on'];
  const hub = ['new-session', '-d', '-E', '-s', HUB_SESSION, '/bin/sh', '-c', ':'];
  const started = await tmux(options, ['start-server', ';', ...remain, ';', ...hub], signal);
  // tmux exits with 0 when it cannot create its socket.
  if (!started.ok || started.text !== '') {
    throw new TmuxUnavailableError(`Cannot start tmux on ${options.socket}: ${started.text}`);
  }
}

/** The running server's version, and the installed program's. They differ once tmux has been upgraded. */
export async function readVersions(options: TmuxOptions, signal: AbortSignal): Promise<Versions> {
  const server = await tmux(options, ['display-message', '-p', '#{version}'], signal);
  const program = await tmux(options, ['-V'], signal);
  if (!server.ok) throw new TmuxUnavailableError(`tmux does not answer on ${options.socket}: ${server.text}`);
  return { server: server.text, program: program.text.replace(/^tmux /, '') };
}

/** The best terminal type that programs on this machine can look up. Older macOS lacks tmux's own. */
export async function terminalType(options: TmuxOptions, signal: AbortSignal): Promise<string> {
  const { ok } = await execute('infocmp', ['tmux-256color'], options.env, signal);
  return ok ? 'tmux-256color' : 'screen-256color';
}

/** A client that detaches while a control client is connecting crashes the server. */
async function clearOldClients(options: TmuxOptions, signal: AbortSignal): Promise<void> {
  const list = ['list-clients', '-t', `=${HUB_SESSION}`, '-F', '#{?client_control_mode,#{client_pid},}'];
  const patientUntil = performance.now() + OLD_CLIENT_GRACE_MS;
  for (;;) {
    const { ok, text } = await tmux(options, list, signal);
    const pids = ok ? text.split('\n').map(Number) : [];
    const old = pids.filter((pid) => pid > 0);
    if (old.length === 0) return;
    if (performance.now() > patientUntil) old.forEach(killOrphan);
    await delay(OLD_CLIENT_POLL_MS, undefined, { signal });
  }
}

function killOrphan(pid: number): void {
  try {
    process.kill(pid, 'SIGKILL');
  } catch (error) {
    if ((error as NodeJS.ErrnoException).code !== 'ESRCH') throw error;
  }
}

function tmux(options: TmuxOptions, args: string[], signal: AbortSignal): Promise<Outcome> {
  const common = ['-u', '-S', options.socket, '-f', '/dev/null'];
  return execute(options.program ?? 'tmux', [...common, ...args], options.env, signal);
}

function execute(
  program: string,
  args: string[],
  env: Record<string, string>,
  signal: AbortSignal,
): Promise<Outcome> {
  signal.throwIfAborted();
  // Node leaves its listener on the signal of a program that fails to start, so each run gets its own.
  const ownSignal = AbortSignal.any([signal]);
  return new Promise((resolve) => {
    // The server keeps its first directory for life, so it must be one that nobody removes or unmounts.
    execFile(program, args, { env, cwd: '/', signal: ownSignal }, (error, stdout, stderr) => {
      resolve({ ok: !error, text: (stdout + stderr).trim() || (error?.message ?? '') });
    });
  });
}
