import { Module } from '@nestjs/common';
import { LinkModule } from '../link/link.module.js';
import { PanesModule } from '../panes/panes.module.js';
import { HealthReporter } from './health-reporter.js';

@Module({ imports: [LinkModule, PanesModule], providers: [HealthReporter] })
export class HealthModule {}
