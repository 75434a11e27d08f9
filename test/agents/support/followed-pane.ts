import { execFileSync, spawnSync } from 'node:child_process';
import { mkdtempSync } from 'node:fs';
import { join } from 'node:path';
import { setTimeout as sleep } from 'node:timers/promises';
import type { AgentEvent } from '#tools';
import {
  ChannelFollower,
  prepareChannel,
  type ChannelCursor,
} from '../../../apps/worker/src/panes/channel/index.js';

/** Several agents can be starting at once on two busy cores. */
const WAIT_MS = 30_000;
const LOOK_EVERY_MS = 20;
/** Long enough for a key that was heard to show on the screen. */
const PRESS_AGAIN_MS = 1500;

const TOOLS = {
  claude: { argv: ['claude', '--permission-mode', 'manual'], empty: /^❯\s*$/m, ready: /manual mode on/ },
  codex: { argv: ['codex', '--no-daemon'], empty: /^› Ask Codex/m, ready: /mock-codex default/ },
};

/** A real agent on a tmux server of its own, with its channel followed and nothing else of Muster's. */
export class FollowedPane {
  /** Every event but `conversation`, until `next` takes it. */
  readonly events: AgentEvent[] = [];
  readonly conversations: string[] = [];
  private readonly socket: string;
  private readonly pid: number;
  private cursor: ChannelCursor;
  private started = false;
  private follower: ChannelFollower | undefined;

  constructor(
    private readonly tool: keyof typeof TOOLS,
    private readonly env: Record<string, string>,
    cwd: string,
    userArgs: string[] = [],
  ) {
    const dir = mkdtempSync(join(env.TMPDIR!, `it's a "$dir" `));
    this.socket = join(dir, 's');
    const launch = prepareChannel(tool, { dir, cwd, env, userArgs });
    const variables = Object.entries(launch.env).map((entry) => entry.join('='));
    const argv = ['env', ...variables, ...TOOLS[tool].argv, ...launch.args, ...userArgs];
    const pane = ['new-session', '-d', '-x', '120', '-y', '40', '-c', cwd, '-P', '-F', '#{pane_pid}'];
    this.pid = Number(this.tmux([...pane, ...argv]));
    this.cursor = launch.cursor;
    this.follow();
  }

  /** Starts a new follower from the stored cursor, as a restarted worker does. */
  follow() {
    this.unfollow();
    const stored = JSON.parse(JSON.stringify(this.cursor));
    this.follower = new ChannelFollower(this.tool, stored, this.pid, (events, cursor) => {
      this.cursor = cursor;
      for (const event of events) {
        if (event.type === 'conversation') this.conversations.push(event.id);
        else this.events.push(event);
      }
    });
  }

  unfollow() {
    this.follower?.close();
  }

  async next(count: number) {
    await this.until(() => this.events.length >= count);
    return this.events.splice(0);
  }

  async send(text: string) {
    const { empty, ready } = TOOLS[this.tool];
    await this.until(() => empty.test(this.screen()) && (this.started ||= ready.test(this.screen())));
    this.tmux(['load-buffer', '-'], text);
    this.tmux(['paste-buffer', '-p']);
    await this.until(() => !empty.test(this.screen()));
    this.press('Enter');
  }

  press(key: string) {
    this.tmux(['send-keys', key]);
  }

  async pressUntil(key: string, condition: () => boolean) {
    let pressedAt = 0;
    await this.until(() => {
      if (condition()) return true;
      if (Date.now() - pressedAt > PRESS_AGAIN_MS) {
        this.press(key);
        pressedAt = Date.now();
      }
      return false;
    });
  }

  screen() {
    return this.tmux(['capture-pane', '-p']);
  }

  shows(pattern: RegExp) {
    return this.until(() => pattern.test(this.screen()));
  }

  async until(condition: () => boolean) {
    const deadline = Date.now() + WAIT_MS;
    while (!condition()) {
      if (Date.now() > deadline) {
        throw new Error(`Gave up, with ${JSON.stringify(this.events).slice(0, 2000)} and:\n${this.screen()}`);
      }
      await sleep(LOOK_EVERY_MS);
    }
  }

  async close() {
    this.unfollow();
    if (!this.isAlive()) return;
    this.tmux(['kill-server']);
    await this.until(() => !this.isAlive());
  }

  private isAlive() {
    const { stdout } = spawnSync('ps', ['-o', 'stat=', '-p', String(this.pid)], { encoding: 'utf8' });
    return /^\s*[^Z\s]/.test(stdout);
  }

  private tmux(args: string[], input?: string) {
    const options = { env: this.env, input, encoding: 'utf8' } as const;
    return execFileSync('tmux', ['-u', '-S', this.socket, '-f', '/dev/null', ...args], options);
  }
}
