import { Body, Controller, Post } from '@nestjs/common';
import { Drain, Machine, RemoveMachine, type User } from '#protocol';
import { Allow, Caller } from '../access/permission.js';
import { NameParam } from '../http/name-param.js';
import { Answers } from '../http/openapi.js';
import { FleetService } from './fleet.service.js';

@Controller('v1/machines')
export class FleetController {
  constructor(private readonly fleet: FleetService) {}

  @Post(':name/drain')
  @Allow('member')
  @Answers('Stop, or go on, placing new sessions on a machine', Machine)
  drain(
    @Caller() user: User,
    @NameParam() name: string,
    @Body({ schema: Drain }) body: Drain,
  ): Promise<Machine> {
    return this.fleet.drain(user, name, body.draining);
  }

  @Post(':name/remove')
  @Allow('member')
  @Answers('Remove a machine, and revoke its key', Machine)
  remove(
    @Caller() user: User,
    @NameParam() name: string,
    @Body({ schema: RemoveMachine }) body: RemoveMachine,
  ): Promise<Machine> {
    return this.fleet.remove(user, name, body.force);
  }
}
