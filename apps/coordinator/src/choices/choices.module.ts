import { Module } from '@nestjs/common';
import { CallsModule } from '../calls/calls.module.js';
import { SessionsModule } from '../sessions/sessions.module.js';
import { ChoicesController } from './choices.controller.js';
import { ChoicesService } from './choices.service.js';

@Module({
  imports: [CallsModule, SessionsModule],
  controllers: [ChoicesController],
  providers: [ChoicesService],
})
export class ChoicesModule {}
