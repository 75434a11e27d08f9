import { Module } from '@nestjs/common';
import { MachinesModule } from '../machines/machines.module.js';
import { SessionsModule } from '../sessions/sessions.module.js';
import { FleetController } from './fleet.controller.js';
import { FleetService } from './fleet.service.js';

/** Taking machines out of service, which touches their sessions too. */
@Module({
  imports: [MachinesModule, SessionsModule],
  controllers: [FleetController],
  providers: [FleetService],
})
export class FleetModule {}
