import { Module } from '@nestjs/common';
import { SessionsModule } from '../sessions/sessions.module.js';
import { UsageController } from './usage.controller.js';
import { UsageService } from './usage.service.js';

@Module({ imports: [SessionsModule], controllers: [UsageController], providers: [UsageService] })
export class UsageModule {}
