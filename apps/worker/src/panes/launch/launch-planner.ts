import { Injectable } from '@nestjs/common';
import { makePrivateDir } from '#home';
import type { SpawnRequest } from '#tmux';
import { WorkerConfig } from '../../config.js';
import { Git } from '../../workspaces/git.js';
import { openWorkspace } from '../../workspaces/roots.js';
import { prepareChannel } from '../channel/index.js';
import { Panes } from '../panes.js';
import { newPaneRecord, type Launch, type PaneRecord } from '../records.js';
import { issueCredential } from './credential.js';
import { paneEnvironment } from './environment.js';
import { launchMode } from './launch-mode.js';
import { Toolbox } from './toolbox.js';

/** Works out an agent's command line, and writes the files that it needs. */
@Injectable()
export class LaunchPlanner {
  constructor(
    private readonly config: WorkerConfig,
    private readonly toolbox: Toolbox,
    private readonly panes: Panes,
  ) {}

  async plan(sessionId: string, launch: Launch): Promise<{ record: PaneRecord; request: SpawnRequest }> {
    const profile = this.toolbox.profile(launch.tool);
    const program = this.toolbox.program(profile);
    const mode = launchMode(profile, launch.mode, this.config);
    const cwd = await openWorkspace(launch.dir, this.config);
    const dir = makePrivateDir(this.panes.dirOf(sessionId));
    const env = paneEnvironment(process.env, this.toolbox.profiles, {
      sessionId,
      dir,
      env: { ...launch.env, ...mode.env },
    });

    const resumeId = launch.conversation?.id;
    const resume = resumeId
      ? (profile.resume?.args ?? []).map((arg) => arg.replace('{id}', () => resumeId))
      : [];
    const channel =
      profile.channel && prepareChannel(profile.channel, { dir, cwd, env, userArgs: launch.args, resumeId });

    return {
      record: {
        ...newPaneRecord(sessionId, profile, {
          workspace: cwd,
          branch: await new Git(cwd).currentBranch().catch(() => null),
          worktree: launch.facts,
          fake: profile.fake,
          agentKeyHash: issueCredential(dir, sessionId),
        }),
        attempt: launch.attempt,
        cursor: channel?.cursor ?? null,
        modeTarget: mode.target,
        resumeAfterLimit: launch.resumeAfterLimit,
      },
      request: {
        name: sessionId,
        argv: [
          ...program,
          ...resume,
          ...profile.args,
          ...mode.args,
          ...(channel?.args ?? []),
          ...launch.args,
        ],
        cwd,
        env: { ...env, ...channel?.env },
        ...profile.pane,
      },
    };
  }
}
