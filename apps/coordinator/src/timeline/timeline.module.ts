import { Module } from '@nestjs/common';
import { SessionsModule } from '../sessions/sessions.module.js';
import { StreamGateway } from './stream.gateway.js';
import { TimelineController } from './timeline.controller.js';
import { TimelineService } from './timeline.service.js';

@Module({
  imports: [SessionsModule],
  controllers: [TimelineController],
  providers: [TimelineService, StreamGateway],
})
export class TimelineModule {}
