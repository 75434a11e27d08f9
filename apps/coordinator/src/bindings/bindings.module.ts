import { Module } from '@nestjs/common';
import { SessionsModule } from '../sessions/sessions.module.js';
import { BindingsController } from './bindings.controller.js';
import { BindingsService } from './bindings.service.js';

@Module({ imports: [SessionsModule], controllers: [BindingsController], providers: [BindingsService] })
export class BindingsModule {}
