import { Injectable } from '@nestjs/common';
import { makePrivateDir } from '#home';
import { systemPrompt } from '#timeline';
import type { SpawnRequest } from '#tmux';
import { modelIn, sessionLinkOf } from '#tools';
import { WorkerConfig } from '../../config.js';
import { Git } from '../../workspaces/git.js';
import { openWorkspace } from '../../workspaces/roots.js';
import { prepareChannel, prepareSystemPrompt } from '../channel/index.js';
import { Panes } from '../panes.js';
import { newPaneRecord, type Launch, type PaneRecord } from '../records.js';
import { askingEnvironment } from './asking-environment.js';
import { issueCredential } from './credential.js';
import { paneEnvironment } from './environment.js';
import { launchMode } from './launch-mode.js';
import { Toolbox } from './toolbox.js';

/** Holds the place of the system prompt's arguments. No real argument has a NUL. */
const OURS = '\0';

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
    const env = paneEnvironment(
      process.env,
      this.toolbox.profiles,
      {
        sessionId,
        dir,
        env: { ...launch.env, ...mode.env },
      },
      this.config.dir,
    );

    const resumeId = launch.conversation?.id;
    const resume = resumeId
      ? (profile.resume?.args ?? []).map((arg) => arg.replace('{id}', () => resumeId))
      : [];
    const context = { dir, cwd, env, userArgs: launch.args, resumeId };
    const channel = profile.channel && prepareChannel(profile.channel, context);
    Object.assign(env, channel?.env);
    if (mode.makeAsk) Object.assign(env, await askingEnvironment(profile, program, context));
    const text = systemPrompt({ needsCommand: !profile.channel, ...launch.briefing });
    // A profile's arguments may use the prompt's flag too. Ours go after them, as they may open with a subcommand.
    const args = [...profile.args, ...mode.args, ...(channel?.args ?? []), OURS, ...launch.args];
    const prompt = prepareSystemPrompt(profile, text, { ...context, userArgs: args });

    return {
      record: {
        ...newPaneRecord(sessionId, profile, {
          workspace: cwd,
          branch: await new Git(cwd).currentBranch().catch(() => null),
          worktree: launch.facts,
          fake: profile.fake,
          model: modelIn(profile, [...profile.args, ...launch.args]),
          sessionLink: sessionLinkOf(profile, resumeId),
          systemPrompt: prompt && text,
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
          ...(prompt?.userArgs ?? args).flatMap((arg) => (arg === OURS ? (prompt?.args ?? []) : arg)),
        ],
        cwd,
        env: { ...env, ...prompt?.env },
        ...profile.pane,
      },
    };
  }
}
