import { Module } from '@nestjs/common';
import { SessionsModule } from '../sessions/sessions.module.js';
import { MetricsController } from './metrics.controller.js';
import { Metrics } from './metrics.js';

@Module({ imports: [SessionsModule], controllers: [MetricsController], providers: [Metrics] })
export class MetricsModule {}
