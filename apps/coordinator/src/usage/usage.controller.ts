import { Controller, Get, Query } from '@nestjs/common';
import { UsageQuery, UsageRow, type User } from '#protocol';
import { Allow, Caller } from '../access/permission.js';
import { Answers } from '../http/openapi.js';
import { UsageService } from './usage.service.js';

@Controller('v1/usage')
export class UsageController {
  constructor(private readonly usage: UsageService) {}

  @Get()
  @Allow('viewer')
  @Answers('Sum the tokens and cost of the sessions that you may view', UsageRow.array())
  list(@Caller() user: User, @Query({ schema: UsageQuery }) query: UsageQuery): Promise<UsageRow[]> {
    return this.usage.list(user, query);
  }
}
