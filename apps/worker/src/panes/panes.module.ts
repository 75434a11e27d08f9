import { join } from 'node:path';
import { Module, type OnApplicationShutdown } from '@nestjs/common';
import { makePrivateDir, tmuxSocket } from '#home';
import { TmuxServer } from '#tmux';
import { WorkerConfig } from '../config.js';
import { LinkModule } from '../link/link.module.js';
import { Adopter } from './adopt/adopter.js';
import { Locks } from '../workspaces/locks.js';
import { WorktreesModule } from '../workspaces/worktrees.module.js';
import { ToolVersions } from './launch/tool-versions.js';
import { Terminals } from './terminals.js';
import { Chores } from './chores.js';
import { serverEnvironment } from './launch/environment.js';
import { Launcher } from './launch/launcher.js';
import { LaunchPlanner } from './launch/launch-planner.js';
import { Toolbox } from './launch/toolbox.js';
import { PaneCalls } from './pane-calls.js';
import { PaneJournal } from './pane-journal.js';
import { Panes } from './panes.js';

function openTmux({ dir }: WorkerConfig): Promise<TmuxServer> {
  return TmuxServer.open({
    socket: tmuxSocket(dir),
    scratchDir: makePrivateDir(join(dir, 'scratch')),
    env: serverEnvironment(process.env),
  });
}

@Module({
  imports: [LinkModule, WorktreesModule],
  providers: [
    { provide: TmuxServer, inject: [WorkerConfig], useFactory: openTmux },
    PaneJournal,
    Toolbox,
    Panes,
    Launcher,
    LaunchPlanner,
    Adopter,
    Locks,
    Terminals,
    ToolVersions,
    PaneCalls,
    Chores,
  ],
  exports: [Panes, Toolbox, Launcher, Locks, TmuxServer],
})
export class PanesModule implements OnApplicationShutdown {
  constructor(private readonly tmux: TmuxServer) {}

  onApplicationShutdown(): Promise<void> {
    return this.tmux.close();
  }
}
