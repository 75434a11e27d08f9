import { setTimeout as sleep } from 'node:timers/promises';
import { Injectable, type OnModuleInit } from '@nestjs/common';
import { inBackground } from '#log';
import { Refusal } from '#protocol';
import { TmuxServer, type PaneInfo } from '#tmux';
import { signalGroup } from '../process-group.js';
import { Store, type Table } from '../store/store.js';
import { answers, freePort } from './ports.js';
import { tidyOutput, type SessionEnv } from './project-command.js';
import type { Worktree } from './worktree.js';
import { Worktrees } from './worktrees.js';

const START_MS = 60_000;

/** Nothing announces that a port has opened. */
const KNOCK_MS = 50;

/** Serves a session's app in a pane of its own, which outlives the worker as an agent's does. */
@Injectable()
export class Previews implements OnModuleInit {
  /** Each preview that has been announced, by session id. */
  private readonly announced: Table<{ paneId: string; url: string }>;

  constructor(
    private readonly tmux: TmuxServer,
    private readonly worktrees: Worktrees,
    store: Store,
  ) {
    this.announced = store.table('preview');
    tmux.on('changed', (paneId) => {
      if ([...this.announced.rows.values()].some((preview) => preview.paneId === paneId))
        inBackground('look at a preview', this.noticeDeaths());
    });
    tmux.on('reconnected', () => inBackground('look at the previews', this.noticeDeaths()));
  }

  onModuleInit(): Promise<void> {
    return this.noticeDeaths();
  }

  /** The address of each, by session id. */
  urls(): Map<string, string> {
    return new Map([...this.announced.rows].map(([sessionId, { url }]) => [sessionId, url]));
  }

  /** Gives its address. */
  async start(tree: Worktree, env: SessionEnv): Promise<string> {
    const { sessionId, dir, settings } = tree;
    const command = settings.serve!;
    const refuse = (why: string): Refusal =>
      new Refusal('E_CALL_FAILED', why, 'See `serve` in the settings.');
    await this.stop(sessionId, 'it is started afresh');
    const port = settings.servePort ?? (await freePort());
    if (await answers(port)) throw refuse(`Something else is listening on port ${port}.`);

    const { id } = await this.tmux.spawn({
      name: `${sessionId}-preview`,
      argv: ['sh', '-c', command],
      cwd: dir,
      env: { ...env.all, PORT: `${port}` },
      columns: 200,
      rows: 40,
    });
    for (const giveUpAt = Date.now() + START_MS; !(await answers(port)); await sleep(KNOCK_MS)) {
      const { exit, text } = await this.tmux.snapshot(id);
      if (!exit && Date.now() < giveUpAt) continue;
      await this.stop(sessionId, '');
      const what = exit ? 'ended' : `did not listen on port ${port} within ${START_MS / 1000} s`;
      throw refuse(`\`${command}\` ${what}. ${tidyOutput(text, env).replace(/\s+/g, ' ').slice(-500)}`);
    }
    const url = `http://localhost:${port}`;
    this.announced.set(sessionId, { paneId: id, url });
    this.worktrees.report(tree, { kind: 'preview', url, command });
    return url;
  }

  async stop(sessionId: string, detail: string): Promise<void> {
    const pane = await this.paneOf(sessionId);
    if (this.announced.get(sessionId))
      this.worktrees.report({ sessionId }, { kind: 'preview-stopped', detail });
    this.announced.delete(sessionId);
    if (!pane) return;
    // While tmux shows the pane alive, its pid cannot have passed to another process.
    if (!pane.exit) signalGroup(pane.pid, 'SIGTERM');
    await this.tmux.remove(pane.id);
  }

  private async paneOf(sessionId: string): Promise<PaneInfo | undefined> {
    return (await this.tmux.listPanes()).find(({ name }) => name === `${sessionId}-preview`);
  }

  private async noticeDeaths(): Promise<void> {
    for (const sessionId of Array.from(this.announced.rows.keys())) {
      const pane = await this.paneOf(sessionId);
      if (!pane || pane.exit) await this.stop(sessionId, 'its server has ended');
    }
  }
}
