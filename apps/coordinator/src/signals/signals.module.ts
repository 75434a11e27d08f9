import { Module } from '@nestjs/common';
import { SessionsModule } from '../sessions/sessions.module.js';
import { SignalsController } from './signals.controller.js';
import { SignalsService } from './signals.service.js';

@Module({ imports: [SessionsModule], controllers: [SignalsController], providers: [SignalsService] })
export class SignalsModule {}
