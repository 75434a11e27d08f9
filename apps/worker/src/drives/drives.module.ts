import { Module } from '@nestjs/common';
import { LinkModule } from '../link/link.module.js';
import { PanesModule } from '../panes/panes.module.js';
import { WorkspacesModule } from '../workspaces/workspaces.module.js';
import { WorktreesModule } from '../workspaces/worktrees.module.js';
import { Apps } from './apps.js';
import { DriveLink } from './drive-link.js';
import { Drives } from './drives.js';
import { PageOpener } from './page-opener.js';

@Module({
  imports: [LinkModule, PanesModule, WorktreesModule, WorkspacesModule],
  providers: [Apps, DriveLink, Drives, PageOpener],
  exports: [Apps, Drives, PageOpener],
})
export class DrivesModule {}
