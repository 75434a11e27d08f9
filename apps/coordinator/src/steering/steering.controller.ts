import { Body, Controller, Get, Post } from '@nestjs/common';
import { Controls, PressKeys, Session, SetMode, type User } from '#protocol';
import { Allow, Caller } from '../access/permission.js';
import { Answers } from '../http/openapi.js';
import { SessionParam } from '../sessions/session-param.js';
import { SteeringService } from './steering.service.js';

@Controller('v1/sessions')
export class SteeringController {
  constructor(private readonly steering: SteeringService) {}

  @Get(':id/controls')
  @Allow('viewer')
  @Answers("List the keys and modes of a session's tool", Controls)
  controls(@Caller() user: User, @SessionParam() id: string): Promise<Controls> {
    return this.steering.controls(user, id);
  }

  @Post(':id/keys')
  @Allow('member')
  @Answers('Press navigation keys', Session)
  keys(
    @Caller() user: User,
    @SessionParam() id: string,
    @Body({ schema: PressKeys }) body: PressKeys,
  ): Promise<Session> {
    return this.steering.keys(user, id, body);
  }

  @Post(':id/mode')
  @Allow('member')
  @Answers('Set the permission mode', Session)
  mode(
    @Caller() user: User,
    @SessionParam() id: string,
    @Body({ schema: SetMode }) body: SetMode,
  ): Promise<Session> {
    return this.steering.mode(user, id, body);
  }

  @Post(':id/interrupt')
  @Allow('member')
  @Answers('Stop the running turn', Session)
  interrupt(@Caller() user: User, @SessionParam() id: string): Promise<Session> {
    return this.steering.interrupt(user, id);
  }
}
