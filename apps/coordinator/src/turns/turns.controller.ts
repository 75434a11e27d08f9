import { Body, Controller, Get, Param, Post, Query } from '@nestjs/common';
import { ApiHeader } from '@nestjs/swagger';
import { Line, SendTurn, Turn, TurnQuery, TurnWait, type User } from '#protocol';
import { AGENTS_TOO, Allow, Caller } from '../access/permission.js';
import { Hangup } from '../http/hangup.js';
import { IdempotencyKey } from '../http/idempotency-key.js';
import { Answers } from '../http/openapi.js';
import { SessionParam } from '../sessions/session-param.js';
import { TurnsService } from './turns.service.js';

@Controller('v1')
export class TurnsController {
  constructor(private readonly turns: TurnsService) {}

  @Post('sessions/:id/turns')
  @Allow('member', AGENTS_TOO)
  @ApiHeader({
    name: 'Idempotency-Key',
    description: 'The same key from the same author gives the same turn',
  })
  @Answers('Queue a prompt', Turn, 201)
  send(
    @Caller() user: User,
    @SessionParam() id: string,
    @Body({ schema: SendTurn }) body: SendTurn,
    @Query({ schema: TurnWait }) wait: TurnWait,
    @IdempotencyKey() key: string | undefined,
    @Hangup() signal: AbortSignal,
  ): Promise<Turn> {
    return this.turns.send(user, id, { ...body, key }, { ...wait, signal });
  }

  @Get('sessions/:id/turns')
  @Allow('viewer', AGENTS_TOO)
  @Answers("List a session's turns, oldest first", Turn.array())
  list(
    @Caller() user: User,
    @SessionParam() id: string,
    @Query({ schema: TurnQuery }) query: TurnQuery,
  ): Promise<Turn[]> {
    return this.turns.list(user, id, query);
  }

  @Get('turns/:id')
  @Allow('viewer', AGENTS_TOO)
  @Answers('Show a turn', Turn)
  show(
    @Caller() user: User,
    @Param('id', { schema: Line }) id: string,
    @Query({ schema: TurnWait }) wait: TurnWait,
    @Hangup() signal: AbortSignal,
  ): Promise<Turn> {
    return this.turns.show(user, id, { ...wait, signal });
  }

  @Post('turns/:id/cancel')
  @Allow('member', AGENTS_TOO)
  @Answers('Withdraw a turn that has not been typed', Turn)
  cancel(@Caller() user: User, @Param('id', { schema: Line }) id: string): Promise<Turn> {
    return this.turns.cancel(user, id);
  }
}
