import { Module } from '@nestjs/common';
import { CallsModule } from '../calls/calls.module.js';
import { SessionsModule } from '../sessions/sessions.module.js';
import { AppsService } from './apps.service.js';
import { DriveEnder } from './drive-ender.js';
import { DriveFeed } from './drive-feed.js';
import { DriveLinkController } from './drive-link.controller.js';
import { DriveLinkService } from './drive-link.service.js';
import { DrivePlaces } from './drive-places.js';
import { DriveStarter } from './drive-starter.js';
import { DriveSweep } from './drive-sweep.js';
import { DrivesController } from './drives.controller.js';
import { DrivesService } from './drives.service.js';
import { Frames } from './frames.js';
import { PlansController } from './plans.controller.js';
import { PlansService } from './plans.service.js';

@Module({
  imports: [CallsModule, SessionsModule],
  controllers: [DrivesController, DriveLinkController, PlansController],
  providers: [
    AppsService,
    DriveEnder,
    DriveFeed,
    DriveLinkService,
    DrivePlaces,
    DriveStarter,
    DriveSweep,
    DrivesService,
    Frames,
    PlansService,
  ],
})
export class DrivesModule {}
