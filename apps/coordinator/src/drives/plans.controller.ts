import { Body, Controller, Get, Post, Query } from '@nestjs/common';
import { NameQuery, SavedPlan, SavePlan, type User } from '#protocol';
import { Allow, Caller } from '../access/permission.js';
import { NameParam } from '../http/name-param.js';
import { Answers } from '../http/openapi.js';
import { PlansService } from './plans.service.js';

@Controller('v1/plans')
export class PlansController {
  constructor(private readonly plans: PlansService) {}

  @Get()
  @Allow('viewer')
  @Answers('List your saved plans', SavedPlan.array())
  list(@Caller() user: User, @Query({ schema: NameQuery }) query: NameQuery): Promise<SavedPlan[]> {
    return this.plans.list(user, query);
  }

  @Post()
  @Allow('member')
  @Answers('Save a plan, or a drive as one', SavedPlan, 201)
  save(@Caller() user: User, @Body({ schema: SavePlan }) body: SavePlan): Promise<SavedPlan> {
    return this.plans.save(user, body);
  }

  @Post(':name/remove')
  @Allow('member')
  @Answers('Forget a saved plan', SavedPlan)
  remove(@Caller() user: User, @NameParam() name: string): Promise<SavedPlan> {
    return this.plans.remove(user, name);
  }
}
