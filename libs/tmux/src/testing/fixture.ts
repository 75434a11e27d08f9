import { execFileSync, spawnSync } from 'node:child_process';
import { existsSync, mkdtempSync, readFileSync, realpathSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { setTimeout as delay } from 'node:timers/promises';
import { afterEach, beforeEach } from '@jest/globals';
import { TmuxServer } from '../index.js';
import { attachCommand } from './attach.js';
import type { PaneExit, PaneInfo, SpawnRequest, TmuxOptions } from '../index.js';

/** Only a failing test waits this long. */
const GIVE_UP_MS = 20_000;
const POLL_MS = 5;

export async function until<T>(what: string, check: () => T | Promise<T>): Promise<NonNullable<T>> {
  const deadline = Date.now() + GIVE_UP_MS;
  for (;;) {
    const result = await check();
    if (result) return result;
    if (Date.now() > deadline) throw new Error(`Gave up waiting for ${what}`);
    await delay(POLL_MS);
  }
}

export function isRunning(pid: number): boolean {
  const state = spawnSync('ps', ['-o', 'stat=', '-p', String(pid)], { encoding: 'utf8' }).stdout.trim();
  return state !== '' && !state.startsWith('Z');
}

export function read(file: string): string {
  return existsSync(file) ? readFileSync(file, 'utf8') : '';
}

/** A real tmux server on a private socket, new for each test. */
export class Fixture {
  dir = '';
  options!: TmuxOptions;
  server!: TmuxServer;
  events: string[] = [];
  private spawned = 0;

  async setUp() {
    this.dir = realpathSync(mkdtempSync(join(tmpdir(), 'mt-')));
    this.options = {
      socket: join(this.dir, 'socket'),
      scratchDir: join(this.dir, 'scratch #{pid}'),
      env: { PATH: process.env.PATH ?? '', HOME: this.dir, SHELL: '/bin/sh', LANG: 'C' },
    };
    await this.open();
  }

  async open() {
    this.events = [];
    this.server = await TmuxServer.open(this.options);
    this.server.on('output', (id) => this.events.push(`output ${id}`));
    this.server.on('changed', (id) => this.events.push(`changed ${id}`));
    this.server.on('reconnected', () => this.events.push('reconnected'));
  }

  async tearDown() {
    // There is none when the first open has failed, and its tmux must still be ended.
    await this.server?.close();
    for (const socket of [this.terminalSocket, this.options.socket]) {
      if (existsSync(socket)) spawnSync('tmux', ['-S', socket, 'kill-server']);
    }
    rmSync(this.dir, { recursive: true, force: true, maxRetries: 3 });
  }

  /** Runs a plain tmux command on the server, as a person might. */
  tmux(...args: string[]): string {
    return this.tmuxOn(this.options.socket, args);
  }

  /** Runs a tmux command on the second server, which plays a person's terminal. */
  terminal(...args: string[]): string {
    return this.tmuxOn(this.terminalSocket, args);
  }

  serverPid(): number {
    return Number(this.tmux('display-message', '-p', '#{pid}'));
  }

  controlPids(): number[] {
    const pids = this.tmux('list-clients', '-F', '#{?client_control_mode,#{client_pid},}');
    return pids.split('\n').filter(Boolean).map(Number);
  }

  /** The sessions that people are attached to. */
  people(): string[] {
    const sessions = this.tmux('list-clients', '-F', '#{?client_control_mode,,#{session_name}}');
    return sessions.split('\n').filter(Boolean);
  }

  async attachPerson(paneId: string, columns = 100, rows = 30) {
    const size = ['-x', String(columns), '-y', String(rows)];
    const command = ['env', 'DISPLAY=persons-display', ...attachCommand(this.options.socket, paneId)];
    this.terminal('start-server', ';', 'set', '-g', 'status', 'off', ';', 'new', '-d', ...size, ...command);
    await until('the person to attach', () => this.people().length > 0);
  }

  spawn(argv: string[], rest: Partial<SpawnRequest> = {}): Promise<PaneInfo> {
    const name = `agent-${++this.spawned}`;
    return this.server.spawn({ name, argv, cwd: this.dir, env: {}, columns: 80, rows: 24, ...rest });
  }

  shell(script: string, rest: Partial<SpawnRequest> = {}): Promise<PaneInfo> {
    return this.spawn(['sh', '-c', script], rest);
  }

  /** A pane that asks for bracketed paste and keeps every byte that it is sent. */
  async recorder() {
    const file = join(this.dir, `received-${++this.spawned}`);
    const script = String.raw`stty raw -echo; printf '\033[?2004hready'; exec cat >"$0"`;
    const { id } = await this.spawn(['sh', '-c', script, file]);
    await this.shows(id, 'ready');
    const received = async () => {
      await this.server.sendKey(id, 'C-^');
      await until('the closing key', () => read(file).endsWith('\x1e'));
      return read(file).slice(0, -1);
    };
    return { id, received };
  }

  async shows(paneId: string, text: string) {
    await until(`${text} on the screen`, async () =>
      (await this.server.snapshot(paneId)).text.includes(text),
    );
  }

  exitOf(paneId: string): Promise<PaneExit> {
    return until('the pane to die', async () => (await this.server.snapshot(paneId)).exit);
  }

  /** Forgets earlier events, acts, and waits for one event. */
  async announces(event: string, action: () => unknown) {
    this.events.length = 0;
    await action();
    await until(event, () => this.events.includes(event));
  }

  private get terminalSocket() {
    return join(this.dir, 'terminal');
  }

  private tmuxOn(socket: string, args: string[]): string {
    const argv = ['-u', '-S', socket, '-f', '/dev/null', ...args];
    return execFileSync('tmux', argv, { env: this.options.env, encoding: 'utf8', stdio: 'pipe' }).trimEnd();
  }
}

export function useTmux(): Fixture {
  const fixture = new Fixture();
  beforeEach(() => fixture.setUp());
  afterEach(() => fixture.tearDown());
  return fixture;
}
