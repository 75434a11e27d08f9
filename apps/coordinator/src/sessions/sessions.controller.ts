import { Body, Controller, Get, Post, Query } from '@nestjs/common';
import {
  AdoptPane,
  Grant,
  Screen,
  ScreenQuery,
  Session,
  SessionQuery,
  SessionWait,
  StartedSession,
  StartSession,
  type User,
} from '#protocol';
import { AGENTS_TOO, Allow, Caller } from '../access/permission.js';
import { Hangup } from '../http/hangup.js';
import { IdempotencyKey } from '../http/idempotency-key.js';
import { Answers } from '../http/openapi.js';
import { SessionParam } from './session-param.js';
import { SessionReviver } from './session-reviver.js';
import { SessionStarter } from './session-starter.js';
import { SessionsService } from './sessions.service.js';

@Controller('v1/sessions')
export class SessionsController {
  constructor(
    private readonly sessions: SessionsService,
    private readonly starter: SessionStarter,
    private readonly reviver: SessionReviver,
  ) {}

  @Post()
  @Allow('member', AGENTS_TOO)
  @Answers('Start a session', StartedSession, 201)
  start(
    @Caller() user: User,
    @Body({ schema: StartSession }) body: StartSession,
    @IdempotencyKey() key: string | undefined,
  ): Promise<StartedSession> {
    return key === undefined ? this.starter.start(user, body) : this.starter.startOnce(user, body, key);
  }

  @Post('adopt')
  @Allow('member')
  @Answers('Put a pane of your own tmux under Muster', Session, 201)
  adopt(@Caller() user: User, @Body({ schema: AdoptPane }) body: AdoptPane): Promise<Session> {
    return this.reviver.adopt(user, body);
  }

  @Post(':id/resume')
  @Allow('member')
  @Answers('Continue the conversation of a session whose agent is gone, or that is at a usage limit', Session)
  resume(@Caller() user: User, @SessionParam() id: string): Promise<Session> {
    return this.reviver.resume(user, id);
  }

  @Get()
  @Allow('viewer', AGENTS_TOO)
  @Answers('List sessions, newest first', Session.array())
  list(@Caller() user: User, @Query({ schema: SessionQuery }) query: SessionQuery): Promise<Session[]> {
    return this.sessions.list(user, query);
  }

  @Get(':id')
  @Allow('viewer', AGENTS_TOO)
  @Answers(
    'Show a session. `wait` holds until it is idle with nothing queued, needs a person, or is over',
    Session,
  )
  show(
    @Caller() user: User,
    @SessionParam() id: string,
    @Query({ schema: SessionWait }) query: SessionWait,
    @Hangup() signal: AbortSignal,
  ): Promise<Session> {
    return this.sessions.show(user, id, { seconds: query.wait ?? 0, signal });
  }

  @Get(':id/screen')
  @Allow('viewer', AGENTS_TOO)
  @Answers("Capture a session's screen", Screen)
  screen(
    @Caller() user: User,
    @SessionParam() id: string,
    @Query({ schema: ScreenQuery }) query: ScreenQuery,
  ): Promise<Screen> {
    return this.sessions.screen(user, id, query);
  }

  @Post(':id/finish')
  @Allow('member', AGENTS_TOO)
  @Answers('End a session as done, with its handoff. It waits 30 s for that, or `wait`', Session)
  finish(
    @Caller() user: User,
    @SessionParam() id: string,
    @Query({ schema: SessionWait }) query: SessionWait,
  ): Promise<Session> {
    return this.sessions.end(user, id, 'finish', query.wait);
  }

  @Post(':id/stop')
  @Allow('member', AGENTS_TOO)
  @Answers('End a session as stopped', Session)
  stop(
    @Caller() user: User,
    @SessionParam() id: string,
    @Query({ schema: SessionWait }) query: SessionWait,
  ): Promise<Session> {
    return this.sessions.end(user, id, 'stop', query.wait);
  }

  @Post(':id/grants')
  @Allow('member')
  @Answers("Set a user's access to a session", Grant)
  grant(
    @Caller() user: User,
    @SessionParam() id: string,
    @Body({ schema: Grant }) body: Grant,
  ): Promise<Grant> {
    return this.sessions.grant(user, id, body);
  }
}
