import { existsSync } from 'node:fs';
import { Injectable } from '@nestjs/common';
import { log } from '#log';
import { Refusal, type CallArgs, type CallResult, type Mode } from '#protocol';
import { armedFor } from '#timeline';
import { TmuxServer, TmuxUnavailableError, type PaneInfo, type SpawnRequest } from '#tmux';
import { WorkerConfig } from '../../config.js';
import { PaneJournal } from '../pane-journal.js';
import type { Launch } from '../records.js';
import type { Pane } from '../pane.js';
import { Panes } from '../panes.js';
import { Locks } from '../../workspaces/locks.js';
import type { SessionEnv } from '../../workspaces/project-command.js';
import { openWorkspace } from '../../workspaces/roots.js';
import { WorktreeMaker } from '../../workspaces/worktree-maker.js';
import { Worktrees } from '../../workspaces/worktrees.js';
import { writeShim } from './cli-shim.js';
import { paneEnvironment } from './environment.js';
import { linkCredential } from './credential.js';
import { childMode, launchMode } from './launch-mode.js';
import { LaunchPlanner } from './launch-planner.js';
import { Toolbox } from './toolbox.js';

@Injectable()
export class Launcher {
  constructor(
    private readonly config: WorkerConfig,
    private readonly toolbox: Toolbox,
    private readonly tmux: TmuxServer,
    private readonly journal: PaneJournal,
    private readonly panes: Panes,
    private readonly maker: WorktreeMaker,
    private readonly worktrees: Worktrees,
    private readonly locks: Locks,
    private readonly planner: LaunchPlanner,
  ) {
    writeShim(config.dir);
  }

  async check(wish: CallArgs<'pane.check'>): Promise<void> {
    this.checkTool(wish);
    if (wish.worktree) await this.maker.check(wish);
    else this.locks.requireOpen(await openWorkspace(wish.dir, this.config), wish.parentId);
  }

  /** Returns at spawn. A session gets one agent, however often it is asked for. */
  async start(args: CallArgs<'pane.start'>): Promise<CallResult<'pane.start'>> {
    const { sessionId, repo: _, worktree, parentId, like, ...wish } = args;
    this.journal.requireNotEnded(sessionId);
    const known = this.panes.get(sessionId);
    if (known) return this.started(known);

    if (!like) await this.check(args);
    const launch = like
      ? { ...wish, ...this.placeOf(like) }
      : { ...wish, mode: this.modeFor({ ...wish, parentId }) };
    if (!worktree) return this.started(await this.launch(sessionId, launch));

    const { tree, cwd } = await this.maker.make(sessionId, args, this.environmentOf(sessionId, wish.env));
    try {
      this.worktrees.amend(tree, { leavings: this.toolbox.profile(wish.tool).leavings });
      const { handoff, instructions } = tree.settings;
      const briefing = { armed: armedFor(worktree.handoff ?? handoff), instructions };
      const facts = await this.maker.factsOf(tree);
      return this.started(await this.launch(sessionId, { ...launch, dir: cwd, briefing, facts }));
    } catch (error) {
      await this.maker.discard(tree);
      throw error;
    }
  }

  /** For a project's commands, which get what the session's agent gets, less its credential. */
  environmentOf(
    sessionId: string,
    secret: Record<string, string> = this.journal.launches.get(sessionId)?.env ?? {},
  ): SessionEnv {
    const dir = this.panes.dirOf(`${sessionId}-none`);
    return {
      all: paneEnvironment(
        process.env,
        this.toolbox.profiles,
        { sessionId, dir, env: secret },
        this.config.dir,
      ),
      secret,
    };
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
    this.checkTool(launch);
    this.locks.requireNoHolder(this.worktrees.around(await openWorkspace(launch.dir, this.config)));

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

  private checkTool(wish: CallArgs<'pane.check'>): void {
    const profile = this.toolbox.profile(wish.tool);
    launchMode(profile, this.modeFor(wish), this.config);
    if (wish.meters && !profile.reports[wish.meters]) {
      throw new Refusal(
        'E_NOT_METERED',
        `${profile.id} reports no ${wish.meters === 'cost' ? 'price' : 'tokens'}, so that cap could never stop it.`,
        `Use ${profile.reports.tokens ? '--max-tokens, ' : ''}--max-turns or --max-time.`,
      );
    }
    this.toolbox.program(profile);
    this.journal.store.requireRoom();
  }

  private placeOf(sessionId: string): Pick<Launch, 'dir' | 'env' | 'args' | 'mode'> {
    const launch = this.journal.launches.get(sessionId);
    if (!launch)
      throw new Refusal(
        'E_NO_AGENT',
        'The worker has no record of the session to follow.',
        'Start a new one.',
      );
    const { dir, env, args, mode } = launch;
    return { dir, env, args, mode };
  }

  private modeFor({ tool, mode, parentId }: CallArgs<'pane.check'>): Mode | undefined {
    if (!parentId) return mode;
    const profile = this.toolbox.profile(tool);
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
