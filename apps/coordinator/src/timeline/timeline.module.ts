import { Module } from '@nestjs/common';
import { SessionsModule } from '../sessions/sessions.module.js';
import { AuditModule } from '../audit/audit.module.js';
import { Retention } from './retention.js';
import { StreamGateway } from './stream.gateway.js';
import { TimelineController } from './timeline.controller.js';
import { TimelineService } from './timeline.service.js';

@Module({
  imports: [AuditModule, SessionsModule],
  controllers: [TimelineController],
  providers: [TimelineService, StreamGateway, Retention],
})
export class TimelineModule {}
