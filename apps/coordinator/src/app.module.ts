import { Module, type DynamicModule } from '@nestjs/common';
import { AccessModule } from './access/access.module.js';
import { AuditModule } from './audit/audit.module.js';
import { FleetModule } from './fleet/fleet.module.js';
import { ProjectsModule } from './projects/projects.module.js';
import { TerminalsModule } from './terminals/terminals.module.js';
import { BackingModule } from './backing/backing.module.js';
import { BindingsModule } from './bindings/bindings.module.js';
import { ChoicesModule } from './choices/choices.module.js';
import type { CoordinatorConfig } from './config.js';
import { DrivesModule } from './drives/drives.module.js';
import { InboxModule } from './inbox/inbox.module.js';
import { MetricsModule } from './metrics/metrics.module.js';
import { NotificationsModule } from './notifications/notifications.module.js';
import { SteeringModule } from './steering/steering.module.js';
import { MachinesModule } from './machines/machines.module.js';
import { SessionsModule } from './sessions/sessions.module.js';
import { SignalsModule } from './signals/signals.module.js';
import { UsageModule } from './usage/usage.module.js';
import { HandoffModule } from './handoff/handoff.module.js';
import { WorkspacesModule } from './workspaces/workspaces.module.js';
import { TimelineModule } from './timeline/timeline.module.js';
import { TurnsModule } from './turns/turns.module.js';
import { UplinkModule } from './uplink/uplink.module.js';

@Module({
  imports: [
    AccessModule,
    MachinesModule,
    SessionsModule,
    TurnsModule,
    ChoicesModule,
    SteeringModule,
    SignalsModule,
    UsageModule,
    HandoffModule,
    WorkspacesModule,
    DrivesModule,
    InboxModule,
    NotificationsModule,
    MetricsModule,
    AuditModule,
    FleetModule,
    ProjectsModule,
    TerminalsModule,
    TimelineModule,
    BindingsModule,
    UplinkModule,
  ],
})
export class AppModule {
  static for(config: CoordinatorConfig): DynamicModule {
    return { module: AppModule, imports: [BackingModule.for(config)] };
  }
}
