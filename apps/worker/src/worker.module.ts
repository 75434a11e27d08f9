import { Module, type DynamicModule } from '@nestjs/common';
import { WorkerConfig } from './config.js';
import { HealthModule } from './health/health.module.js';
import { LinkModule } from './link/link.module.js';
import { PanesModule } from './panes/panes.module.js';
import { WorkspacesModule } from './workspaces/workspaces.module.js';

@Module({ imports: [LinkModule, PanesModule, WorkspacesModule, HealthModule] })
export class WorkerModule {
  static for(config: WorkerConfig): DynamicModule {
    const providers = [{ provide: WorkerConfig, useValue: config }];
    return { module: WorkerModule, global: true, providers, exports: providers };
  }
}
