import { Module } from '@nestjs/common';
import { AuditModule } from '../audit/audit.module.js';
import { CallsModule } from '../calls/calls.module.js';
import { SessionsModule } from '../sessions/sessions.module.js';
import { AttachGateway } from './attach.gateway.js';
import { Bridges } from './bridges.js';
import { PaneGateway } from './pane.gateway.js';

@Module({
  imports: [AuditModule, CallsModule, SessionsModule],
  providers: [Bridges, AttachGateway, PaneGateway],
})
export class TerminalsModule {}
