import { Body, Controller, Post } from '@nestjs/common';
import { Answer, Session, type User } from '#protocol';
import { Allow, Caller } from '../access/permission.js';
import { Answers } from '../http/openapi.js';
import { SessionParam } from '../sessions/session-param.js';
import { ChoicesService } from './choices.service.js';

@Controller('v1/sessions')
export class ChoicesController {
  constructor(private readonly choices: ChoicesService) {}

  @Post(':id/answer')
  @Allow('member')
  @Answers('Answer the open choice', Session)
  answer(
    @Caller() user: User,
    @SessionParam() id: string,
    @Body({ schema: Answer }) body: Answer,
  ): Promise<Session> {
    return this.choices.answer(user, id, body);
  }
}
