import { Module } from '@nestjs/common';
import { LinkModule } from '../link/link.module.js';
import { PanesModule } from '../panes/panes.module.js';
import { Previews } from './previews.js';
import { Remover } from './remover.js';
import { WorkspaceCalls } from './workspace-calls.js';
import { WorktreesModule } from './worktrees.module.js';

@Module({
  imports: [LinkModule, PanesModule, WorktreesModule],
  providers: [Previews, Remover, WorkspaceCalls],
  exports: [Previews],
})
export class WorkspacesModule {}
