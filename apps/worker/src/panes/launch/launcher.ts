import { existsSync } from 'node:fs';
import { Injectable } from '@nestjs/common';
import { log } from '#log';
import { Refusal, type CallArgs, type CallResult, type Mode } from '#protocol';
import { TmuxServer, TmuxUnavailableError, type PaneInfo, type SpawnRequest } from '#tmux';
import type { Profile } from '#tools';
import { WorkerConfig } from '../../config.js';
import { PaneJournal } from '../pane-journal.js';
import type { Launch } from '../records.js';
import type { Pane } from '../pane.js';
import { Panes } from '../panes.js';
import { Checkouts } from '../../workspaces/checkouts.js';
import { linkCredential } from './credential.js';
import { childMode, launchMode } from './launch-mode.js';
import { LaunchPlanner } from './launch-planner.js';
import { Toolbox } from './toolbox.js';
import { openRepo, openWorkspace } from './workspace.js';

@Injectable()
export class Launcher {
  constructor(
    private readonly config: WorkerConfig,
    private readonly toolbox: Toolbox,
    private readonly tmux: TmuxServer,
    private readonly journal: PaneJournal,
    private readonly panes: Panes,
    private readonly checkouts: Checkouts,
    private readonly planner: LaunchPlanner,
  ) {}

  async check(wish: CallArgs<'pane.check'>): Promise<void> {
    const profile = this.toolbox.profile(wish.tool);
    this.toolbox.program(profile);
    launchMode(profile, this.modeFor(profile, wish), this.config);
    await (wish.repo ? openRepo(wish.repo, this.config) : openWorkspace(wish.dir, this.config));
    this.journal.store.requireRoom();
  }

  /** Returns at spawn. A session gets one agent, however often it is asked for. */
  async start({
    sessionId,
    repo,
    parentId,
    ...wish
  }: CallArgs<'pane.start'>): Promise<CallResult<'pane.start'>> {
    this.journal.requireNotEnded(sessionId);
    const known = this.panes.get(sessionId);
    if (known) return this.started(known);

    const mode = this.modeFor(this.toolbox.profile(wish.tool), { mode: wish.mode, parentId });
    const dir = repo
      ? await this.checkouts.worktreeFor(sessionId, await openRepo(repo, this.config))
      : wish.dir;
    return this.started(await this.launch(sessionId, { ...wish, mode, dir }));
  }

  /** Refuses, with the reason, a conversation that cannot be continued. */
  async recall(sessionId: string, orFresh: boolean = false): Promise<Launch> {
    const launch = this.journal.launches.get(sessionId);
    const refuse = (why: string): Refusal =>
      new Refusal(
        'E_NOT_RESUMABLE',
        `The session cannot be resumed: ${why}.`,
        'Start a new one with `muster start`.',
      );
    if (!launch) throw refuse('Muster did not start its agent, or it ended over 30 days ago');
    await this.check(launch);

    const { conversation } = launch;
    if (orFresh && !launch.wasPrompted) return { ...launch, conversation: undefined };
    if (!this.toolbox.profile(launch.tool).resume) throw refuse(`${launch.tool} has no way to resume`);
    if (!conversation || !launch.wasPrompted) throw refuse('no conversation was begun in it');
    // Some tools would begin a new conversation without a word.
    if (conversation.transcript && !existsSync(conversation.transcript))
      throw refuse(`its transcript, ${conversation.transcript}, is missing`);
    return launch;
  }

  async resume({ sessionId, attempt, orFresh }: CallArgs<'pane.resume'>): Promise<CallResult<'pane.resume'>> {
    const old = this.panes.get(sessionId);
    if (old && (old.record.attempt === attempt || !old.isGone)) return this.started(old);

    const launch = await this.recall(sessionId, orFresh);
    await old?.host.release();
    this.panes.remove(sessionId);
    this.journal.ended.delete(sessionId);
    return this.started(await this.launch(sessionId, { ...launch, attempt }));
  }

  private modeFor(
    profile: Profile,
    { mode, parentId }: { mode?: Mode; parentId?: string },
  ): Mode | undefined {
    if (!parentId) return mode;
    const parent = this.panes.get(parentId);
    const launched = this.journal.launches.get(parentId)?.mode;
    return childMode(profile, mode, parent?.lastMode ?? launched ?? parent?.profile.mode?.asking ?? 'manual');
  }

  private started({ record }: Pane): CallResult<'pane.start'> {
    return { ...record.launch, pane: { socket: this.tmux.socket, id: record.paneId! } };
  }

  private async launch(sessionId: string, launch: Launch): Promise<Pane> {
    try {
      const { record, request } = await this.planner.plan(sessionId, launch);
      // On disk first, so that a worker which dies during the spawn finds the pane and takes it back.
      this.journal.launches.set(sessionId, { ...launch, dir: request.cwd });
      this.journal.panes.set(sessionId, record);
      await this.journal.store.flush();

      const info = await this.spawn(request);
      log.info({ session: sessionId, tool: launch.tool, pane: info.id, agent: info.pid }, 'started an agent');
      const pane = this.panes.add(record, info);
      linkCredential(this.config.dir, info.id, this.panes.dirOf(sessionId));
      void pane.watcher.look();
      return pane;
    } catch (error) {
      this.panes.remove(sessionId);
      throw error;
    }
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
