import { Module } from '@nestjs/common';
import { CallsModule } from '../calls/calls.module.js';
import { SessionsModule } from '../sessions/sessions.module.js';
import { SteeringController } from './steering.controller.js';
import { SteeringService } from './steering.service.js';

@Module({
  imports: [CallsModule, SessionsModule],
  controllers: [SteeringController],
  providers: [SteeringService],
})
export class SteeringModule {}
