import { Body, Controller, Get, Post } from '@nestjs/common';
import { Answer, FileText, Rules, Session, SetAutopilot, type User } from '#protocol';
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

  @Get(':id/choice/file')
  @Allow('viewer')
  @Answers('Read the file that the open choice is about', FileText)
  file(@Caller() user: User, @SessionParam() id: string): Promise<FileText> {
    return this.choices.file(user, id);
  }

  @Post(':id/autopilot')
  @Allow('member')
  @Answers("Have the agent's questions answered after a countdown, or not", Session)
  autopilot(
    @Caller() user: User,
    @SessionParam() id: string,
    @Body({ schema: SetAutopilot }) body: SetAutopilot,
  ): Promise<Session> {
    return this.choices.autopilot(user, id, body.on);
  }

  @Post(':id/rules')
  @Allow('member')
  @Answers("Replace the owner's allow and deny rules", Session)
  rules(
    @Caller() user: User,
    @SessionParam() id: string,
    @Body({ schema: Rules }) body: Rules,
  ): Promise<Session> {
    return this.choices.rules(user, id, body);
  }
}
