import { Module } from '@nestjs/common';
import { SessionsModule } from '../sessions/sessions.module.js';
import { ChoicesController } from './choices.controller.js';
import { ChoicesService } from './choices.service.js';

@Module({
  imports: [SessionsModule],
  controllers: [ChoicesController],
  providers: [ChoicesService],
})
export class ChoicesModule {}
