import { Controller, Get, Query } from '@nestjs/common';
import { EventQuery, TimelineEntry, type User } from '#protocol';
import { AGENTS_TOO, Allow, Caller } from '../access/permission.js';
import { Answers } from '../http/openapi.js';
import { SessionParam } from '../sessions/session-param.js';
import { TimelineService } from './timeline.service.js';

@Controller('v1/sessions')
export class TimelineController {
  constructor(private readonly timeline: TimelineService) {}

  @Get(':id/events')
  @Allow('viewer', AGENTS_TOO)
  @Answers("Read a session's timeline, oldest first", TimelineEntry.array())
  page(
    @Caller() user: User,
    @SessionParam() id: string,
    @Query({ schema: EventQuery }) query: EventQuery,
  ): Promise<TimelineEntry[]> {
    return this.timeline.page(user, id, query);
  }
}
