import { Controller, Get } from '@nestjs/common';
import { Session, type User } from '#protocol';
import { Allow, Caller } from '../access/permission.js';
import { Answers } from '../http/openapi.js';
import { InboxService } from './inbox.service.js';

@Controller('v1/inbox')
export class InboxController {
  constructor(private readonly inbox: InboxService) {}

  @Get()
  @Allow('viewer')
  @Answers('List the sessions that need a person, longest waiting first', Session.array())
  list(@Caller() user: User): Promise<Session[]> {
    return this.inbox.list(user);
  }
}
