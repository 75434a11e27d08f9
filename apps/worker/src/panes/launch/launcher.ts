import { Injectable } from '@nestjs/common';
import { makePrivateDir } from '#home';
import { log } from '#log';
import { Refusal, type CallArgs, type CallResult } from '#protocol';
import { TmuxServer, TmuxUnavailableError, type PaneInfo, type SpawnRequest } from '#tmux';
import { WorkerConfig } from '../../config.js';
import { prepareChannel } from '../channel/index.js';
import { PaneJournal, type PaneRecord } from '../pane-journal.js';
import type { Pane } from '../pane.js';
import { Panes } from '../panes.js';
import { paneEnvironment } from './environment.js';
import { Toolbox } from './toolbox.js';
import { currentBranch, openWorkspace } from './workspace.js';

@Injectable()
export class Launcher {
  constructor(
    private readonly config: WorkerConfig,
    private readonly toolbox: Toolbox,
    private readonly tmux: TmuxServer,
    private readonly journal: PaneJournal,
    private readonly panes: Panes,
  ) {}

  async check({ tool, dir, mode }: CallArgs<'pane.check'>): Promise<CallResult<'pane.check'>> {
    this.toolbox.commandLine(this.toolbox.profile(tool), mode);
    await openWorkspace(dir, this.config);
    return {};
  }

  /** Returns at spawn. A session gets one agent, however often it is asked for. */
  async start(args: CallArgs<'pane.start'>): Promise<CallResult<'pane.start'>> {
    if (this.journal.ended.get(args.sessionId)) {
      throw new Refusal('E_NO_AGENT', 'The session was stopped before it started.', 'Start a new session.');
    }
    const { record } =
      this.panes.get(args.sessionId) ??
      (await this.launch(args).catch((error: unknown) => {
        this.panes.remove(args.sessionId);
        throw error;
      }));
    return { ...record.launch, pane: { socket: this.tmux.socket, id: record.paneId! } };
  }

  private async launch({
    sessionId,
    tool,
    dir,
    mode,
    env: extra,
    args: userArgs,
  }: CallArgs<'pane.start'>): Promise<Pane> {
    const profile = this.toolbox.profile(tool);
    const command = this.toolbox.commandLine(profile, mode);
    const cwd = await openWorkspace(dir, this.config);
    const env = paneEnvironment(process.env, this.toolbox.profiles, { sessionId, env: extra });
    const channel = profile.channel
      ? prepareChannel(profile.channel, {
          dir: makePrivateDir(this.panes.dirOf(sessionId)),
          cwd,
          env,
          userArgs,
        })
      : null;

    const record: PaneRecord = {
      sessionId,
      tool,
      launchedAt: Date.now(),
      launch: { workspace: cwd, branch: await currentBranch(cwd), fake: profile.fake },
      paneId: null,
      cursor: channel?.cursor ?? null,
      state: null,
      turn: null,
    };
    // On disk first, so that a worker which dies during the spawn finds the pane and takes it back.
    this.journal.panes.set(sessionId, record);
    await this.journal.store.flush();

    const info = await this.spawn({
      name: sessionId,
      argv: [...command, ...(channel?.args ?? []), ...userArgs],
      cwd,
      env: { ...env, ...channel?.env },
      ...profile.pane,
    });
    log.info({ session: sessionId, tool, pane: info.id, agent: info.pid }, 'started an agent');
    const pane = this.panes.add(record, info);
    void pane.watcher.look();
    return pane;
  }

  private async spawn(request: SpawnRequest): Promise<PaneInfo> {
    try {
      return await this.tmux.spawn(request);
    } catch (error) {
      if (!(error instanceof TmuxUnavailableError)) throw error;
      // Only the answer may have been lost.
      return (
        (await this.tmux.listPanes()).find(({ name }) => name === request.name) ?? this.tmux.spawn(request)
      );
    }
  }
}
