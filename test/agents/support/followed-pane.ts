import { execFileSync, spawnSync } from 'node:child_process';
import { mkdtempSync } from 'node:fs';
import { join } from 'node:path';
import { setTimeout as sleep } from 'node:timers/promises';
import { isProgress, type AgentEvent } from '#tools';
import { ChannelFollower, prepareChannel } from '../../../apps/worker/src/panes/channel/index.js';
import type { AgentTool } from './recipes.js';

/** Several agents can be starting at once on two busy cores. */
const WAIT_MS = 30_000;
const LOOK_EVERY_MS = 20;
/** gemini and qwen take an Enter that follows a paste closely for a part of it. */
const PASTE_GAP_MS = 250;

const TOOLS: Record<AgentTool, { args?: string[]; ready: RegExp }> = {
  claude: { ready: /manual mode on/ },
  codex: { args: ['--no-daemon'], ready: /mock-codex default/ },
  gemini: { ready: /Type your message/ },
  qwen: { ready: /Type your message/ },
  copilot: { ready: /Interactive/ },
  opencode: { ready: /Mock model/ },
  'command-code': { ready: /Ask your question/ },
};

/** A real agent on a tmux server of its own, with its channel followed and nothing else of Muster's. */
export class FollowedPane {
  /** Each start and end of a turn, until `next` takes it. */
  readonly events: AgentEvent[] = [];
  readonly conversations = new Set<string>();
  /** What the channel adds to the agent's environment. */
  readonly channelEnv: Record<string, string>;
  private readonly socket: string;
  readonly pid: number;
  private readonly follower: ChannelFollower;

  constructor(
    private readonly tool: AgentTool,
    private readonly env: Record<string, string>,
    cwd: string,
    userArgs: string[] = [],
  ) {
    const dir = mkdtempSync(join(env.TMPDIR!, `it's a "$dir" `));
    this.socket = join(dir, 's');
    const launch = prepareChannel(tool, { dir, cwd, env, userArgs });
    const variables = Object.entries(launch.env).map((entry) => entry.join('='));
    const argv = ['env', ...variables, tool, ...(TOOLS[tool].args ?? []), ...launch.args, ...userArgs];
    const pane = ['new-session', '-d', '-x', '120', '-y', '40', '-c', cwd, '-P', '-F', '#{pane_pid}'];
    this.pid = Number(this.tmux([...pane, ...argv]));
    this.channelEnv = launch.env;
    this.follower = new ChannelFollower(tool, launch.cursor, this.pid, (events) => {
      for (const event of events) {
        if (event.type === 'conversation') this.conversations.add(event.id);
        else if (event.type !== 'usage' && !isProgress(event)) this.events.push(event);
      }
    });
  }

  async next(count: number) {
    await this.until(() => this.events.length >= count);
    return this.events.splice(0);
  }

  async send(text: string) {
    await this.shows(TOOLS[this.tool].ready);
    this.tmux(['load-buffer', '-'], text);
    this.tmux(['paste-buffer', '-p']);
    await this.until(() => this.screen().includes(text));
    await sleep(PASTE_GAP_MS);
    this.tmux(['send-keys', 'Enter']);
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
    this.follower.close();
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
