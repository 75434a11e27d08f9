import { realpath } from 'node:fs/promises';
import { Injectable } from '@nestjs/common';
import { Refusal, type CallArgs, type CallResult } from '#protocol';
import { GuestTmux, PaneGoneError, TmuxServer } from '#tmux';
import type { Profile } from '#tools';
import { WorkerConfig } from '../../config.js';
import { Git } from '../../workspaces/git.js';
import { openWorkspace } from '../../workspaces/roots.js';
import { Toolbox } from '../launch/toolbox.js';
import { PaneJournal } from '../pane-journal.js';
import { newPaneRecord } from '../records.js';
import { Panes } from '../panes.js';
import { AdoptedHost, type Adoption } from './adopted-host.js';
import { findAgent } from './agent-process.js';

const SHELL = /^-?(sh|bash|zsh|dash|fish|ksh|t?csh|pwsh|nu)$/;

/** Puts a pane of a person's own tmux under Muster. */
@Injectable()
export class Adopter {
  constructor(
    private readonly config: WorkerConfig,
    private readonly toolbox: Toolbox,
    private readonly tmux: TmuxServer,
    private readonly journal: PaneJournal,
    private readonly panes: Panes,
  ) {}

  async probe(args: CallArgs<'pane.probe'>): Promise<CallResult<'pane.probe'>> {
    return { tool: (await this.inspect(args)).profile.id };
  }

  async adopt(args: CallArgs<'pane.adopt'>): Promise<CallResult<'pane.adopt'>> {
    const { sessionId } = args;
    this.journal.requireNotEnded(sessionId);
    if (!this.panes.get(sessionId)) {
      const { adoption, profile, workspace } = await this.inspect(args);
      const branch = await new Git(workspace).currentBranch().catch(() => null);
      const launch = { workspace, branch, fake: profile.fake };
      this.requireFree(adoption);
      const record = { ...newPaneRecord(sessionId, profile, launch), adoption, paneId: adoption.pane.id };
      // It has had its time to start.
      await this.panes.add({ ...record, launchedAt: 0 }, null).watcher.look();
    }
    const { launch, adoption } = this.panes.get(sessionId)!.record;
    return { ...launch, pane: { socket: adoption!.socket, id: adoption!.pane.id } };
  }

  private async inspect(
    args: CallArgs<'pane.probe'>,
  ): Promise<{ adoption: Adoption; profile: Profile; workspace: string }> {
    const socket = await realpath(args.socket).catch(() => args.socket);
    if (socket === (await realpath(this.tmux.socket))) {
      throw new Refusal('E_NOT_NOW', 'Muster started that pane, and already has it.', 'See `muster ls`.');
    }
    const pane = await new GuestTmux(socket).describe(args.pane).catch((error: unknown) => {
      if (!(error instanceof PaneGoneError)) throw error;
      throw new Refusal(
        'E_PANE_NOT_FOUND',
        `There is no pane ${args.pane} on ${socket}.`,
        'See `tmux list-panes -a`.',
      );
    });

    const named = args.tool === undefined ? undefined : this.toolbox.profile(args.tool);
    const found = await findAgent(pane.pid, [...(named ? [named] : []), ...this.toolbox.profiles]);
    const profile = named ?? found?.profile;
    if (found && found.profile !== profile) {
      throw new Refusal(
        'E_INVALID',
        `The pane runs ${found.profile.id}, not ${args.tool}.`,
        'Leave out --tool.',
      );
    }
    const adoption = { socket, pane, agent: found?.agent ?? null };
    // With a shell in the foreground, an agent on the screen is only a picture of one.
    if (
      !profile ||
      (!found && SHELL.test(pane.command)) ||
      (await new AdoptedHost(adoption, profile).snapshot()).exit
    ) {
      throw new Refusal(
        'E_NO_AGENT',
        `No agent is running in the pane ${pane.id}; it is at ${pane.command}.`,
        'Start the agent there first. For one that runs over ssh or in a container, add --tool.',
      );
    }
    this.requireFree(adoption);
    return { adoption, profile, workspace: await openWorkspace(pane.cwd, this.config) };
  }

  private requireFree({ socket, pane }: Adoption): void {
    const holder = this.panes
      .all()
      .find(
        ({ record: { adoption }, isGone }) =>
          !isGone && adoption?.socket === socket && adoption.pane.pid === pane.pid,
      );
    if (holder)
      throw new Refusal(
        'E_NOT_NOW',
        `The session ${holder.sessionId} already has that pane.`,
        'Use it, or stop it first.',
      );
  }
}
