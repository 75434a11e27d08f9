import { Module } from '@nestjs/common';
import { CallsModule } from '../calls/calls.module.js';
import { SessionsModule } from '../sessions/sessions.module.js';
import { TurnsController } from './turns.controller.js';
import { TurnsService } from './turns.service.js';

@Module({ imports: [CallsModule, SessionsModule], controllers: [TurnsController], providers: [TurnsService] })
export class TurnsModule {}
