import { Module } from '@nestjs/common';
import { SessionsModule } from '../sessions/sessions.module.js';
import { FollowUps } from './follow-ups.js';
import { Fixes } from './fixes.js';
import { HandoffController } from './handoff.controller.js';
import { HandoffService } from './handoff.service.js';

@Module({
  imports: [SessionsModule],
  controllers: [HandoffController],
  providers: [HandoffService, FollowUps, Fixes],
})
export class HandoffModule {}
