import { Body, Controller, Post } from '@nestjs/common';
import { Arm, HandOff, Session, type User } from '#protocol';
import { Allow, Caller } from '../access/permission.js';
import { Answers } from '../http/openapi.js';
import { SessionParam } from '../sessions/session-param.js';
import { HandoffService } from './handoff.service.js';

@Controller('v1/sessions')
export class HandoffController {
  constructor(private readonly handoff: HandoffService) {}

  @Post(':id/arm')
  @Allow('member')
  @Answers('Set what its handoff is to do', Session)
  arm(@Caller() user: User, @SessionParam() id: string, @Body({ schema: Arm }) body: Arm): Promise<Session> {
    return this.handoff.arm(user, id, body);
  }

  @Post(':id/handoff')
  @Allow('member')
  @Answers('Hand off a session that has ended, or merge its work', Session)
  handOff(
    @Caller() user: User,
    @SessionParam() id: string,
    @Body({ schema: HandOff }) body: HandOff,
  ): Promise<Session> {
    return this.handoff.handOff(user, id, body.merge);
  }
}
