import { Module } from '@nestjs/common';
import { AccessModule } from '../access/access.module.js';
import { SessionsModule } from '../sessions/sessions.module.js';
import { MetricsController } from './metrics.controller.js';
import { MetricsService } from './metrics.service.js';
import { ReplicaMetrics } from './replica-metrics.js';
import { Tally } from './tally.js';

@Module({
  imports: [AccessModule, SessionsModule],
  controllers: [MetricsController],
  providers: [MetricsService, ReplicaMetrics, Tally],
})
export class MetricsModule {}
