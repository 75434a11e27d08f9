import { Module } from '@nestjs/common';
import { DrivesModule } from '../drives/drives.module.js';
import { LinkModule } from '../link/link.module.js';
import { PanesModule } from '../panes/panes.module.js';
import { WorktreesModule } from '../workspaces/worktrees.module.js';
import { HealthReporter } from './health-reporter.js';

@Module({ imports: [LinkModule, PanesModule, WorktreesModule, DrivesModule], providers: [HealthReporter] })
export class HealthModule {}
