import { Module } from '@nestjs/common';
import { AccessModule } from '../access/access.module.js';
import { CallsModule } from '../calls/calls.module.js';
import { MachinesModule } from '../machines/machines.module.js';
import { ProjectsModule } from '../projects/projects.module.js';
import { Placer } from './placer.js';
import { SessionReviver } from './session-reviver.js';
import { SessionStarter } from './session-starter.js';
import { SessionStore } from './session-store.js';
import { SessionSweep } from './session-sweep.js';
import { SessionsController } from './sessions.controller.js';
import { SessionsService } from './sessions.service.js';
import { Timers } from './timers.js';

@Module({
  imports: [AccessModule, CallsModule, MachinesModule, ProjectsModule],
  controllers: [SessionsController],
  providers: [SessionStore, Placer, SessionStarter, SessionReviver, SessionSweep, SessionsService, Timers],
  exports: [SessionStore, SessionStarter, SessionReviver, SessionsService],
})
export class SessionsModule {}
