import { Module } from '@nestjs/common';
import { LinkModule } from '../link/link.module.js';
import { Clones } from './clones.js';
import { WorktreeMaker } from './worktree-maker.js';
import { Worktrees } from './worktrees.js';

/** What a launch needs of git. The rest needs the panes in turn, and is in `WorkspacesModule`. */
@Module({
  imports: [LinkModule],
  providers: [Clones, Worktrees, WorktreeMaker],
  exports: [Clones, Worktrees, WorktreeMaker],
})
export class WorktreesModule {}
