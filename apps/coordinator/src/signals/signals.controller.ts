import { Body, Controller, Post } from '@nestjs/common';
import { SendSignal, Session, type User } from '#protocol';
import { AGENTS_TOO, Allow, Caller } from '../access/permission.js';
import { Answers } from '../http/openapi.js';
import { SessionParam } from '../sessions/session-param.js';
import { SignalsService } from './signals.service.js';

@Controller('v1/sessions')
export class SignalsController {
  constructor(private readonly signals: SignalsService) {}

  @Post(':id/signals')
  @Allow('member', AGENTS_TOO)
  @Answers("Speak in the agent's voice", Session)
  signal(
    @Caller() user: User,
    @SessionParam() id: string,
    @Body({ schema: SendSignal }) body: SendSignal,
  ): Promise<Session> {
    return this.signals.signal(user, id, body);
  }
}
