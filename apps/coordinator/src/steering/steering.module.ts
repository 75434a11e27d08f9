import { Module } from '@nestjs/common';
import { SessionsModule } from '../sessions/sessions.module.js';
import { SteeringController } from './steering.controller.js';
import { SteeringService } from './steering.service.js';

@Module({ imports: [SessionsModule], controllers: [SteeringController], providers: [SteeringService] })
export class SteeringModule {}
