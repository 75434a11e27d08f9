import { execFileSync } from 'node:child_process';
import { existsSync, mkdtempSync, readFileSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { setTimeout as pause } from 'node:timers/promises';
import { fileURLToPath } from 'node:url';
import { type AgentEvent, BUILT_IN_PROFILES, type Reading, readScreen } from '#tools';
import type { LogEntry } from '../records.js';

/** Room for a loaded machine; a passing test never waits this long. */
const DEADLINE_MS = 20_000;
const POLL_MS = 10;
const MAIN = fileURLToPath(new URL('../../../../../dist/apps/worker/src/demo/main.js', import.meta.url));

export const demo = BUILT_IN_PROFILES.find((profile) => profile.id === 'demo')!;

/** The built demo agent in an 80x24 pane, on a tmux server of its own. */
export class DemoPane {
  private readonly folder = mkdtempSync(join(tmpdir(), 'demo-'));

  constructor(flags: string[]) {
    const events = `MUSTER_DEMO_EVENTS=${join(this.folder, 'events')}`;
    const command = [process.execPath, MAIN, '--log', join(this.folder, 'log'), ...flags];
    const session = ['new-session', '-d', '-x', '80', '-y', '24', '-e', events, ...command];
    this.tmux(['start-server', ';', 'set', '-g', 'remain-on-exit', 'on', ';', ...session]);
  }

  tmux(args: string[], input?: string): string {
    const server = ['-u', '-f', '/dev/null', '-S', join(this.folder, 'tmux')];
    return execFileSync('tmux', [...server, ...args], { input, encoding: 'utf8' });
  }

  keys(...keys: string[]) {
    this.tmux(['send-keys', ...keys]);
  }

  paste(text: string) {
    this.tmux(['load-buffer', '-', ';', 'paste-buffer', '-d', '-p'], text);
  }

  send(text: string) {
    this.paste(text);
    this.keys('Enter');
  }

  frame() {
    return { text: this.tmux(['capture-pane', '-e', '-p']), title: '' };
  }

  isDead() {
    return this.tmux(['display', '-p', '#{pane_dead}']).trim() === '1';
  }

  events() {
    return this.lines<AgentEvent>('events').filter(
      (event) => !['conversation', 'asking'].includes(event.type),
    );
  }

  log<Type extends LogEntry['type']>(type: Type) {
    return this.lines<LogEntry>('log').filter(
      (entry): entry is Extract<LogEntry, { type: Type }> => entry.type === type,
    );
  }

  async until(condition: (reading: Reading) => unknown): Promise<Reading> {
    const deadline = Date.now() + DEADLINE_MS;
    while (Date.now() < deadline) {
      const reading = readScreen(demo, this.frame());
      if (condition(reading)) return reading;
      await pause(POLL_MS);
    }
    throw new Error(`Never saw ${condition.toString()} on this screen:\n${this.frame().text}`);
  }

  close() {
    this.tmux(['kill-server']);
    rmSync(this.folder, { recursive: true, force: true });
  }

  private lines<Line>(name: string): Line[] {
    const file = join(this.folder, name);
    const lines = existsSync(file) ? readFileSync(file, 'utf8').split('\n').slice(0, -1) : [];
    return lines.map((line) => JSON.parse(line) as Line);
  }
}
