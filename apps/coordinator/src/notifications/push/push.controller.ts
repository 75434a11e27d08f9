import { Body, Controller, Get, Post } from '@nestjs/common';
import { PushEndpoint, PushKey, PushState, PushSubscription, type User } from '#protocol';
import { Allow, Caller, CallerToken } from '../../access/permission.js';
import { Answers } from '../../http/openapi.js';
import { PushService } from './push.service.js';

@Controller('v1/push')
export class PushController {
  constructor(private readonly push: PushService) {}

  @Get('key')
  @Allow('viewer')
  @Answers('Give the public key that a browser subscribes with', PushKey)
  key(): Promise<PushKey> {
    return this.push.key();
  }

  @Post('subscriptions')
  @Allow('viewer')
  @Answers('Push to a browser for as long as this credential lasts. Safe to repeat', PushState)
  subscribe(
    @Caller() user: User,
    @CallerToken() tokenHash: string,
    @Body({ schema: PushSubscription }) body: PushSubscription,
  ): Promise<PushState> {
    return this.push.subscribe(user, tokenHash, body);
  }

  @Post('subscriptions/remove')
  @Allow('viewer')
  @Answers('Stop pushing to a browser of yours. Safe to repeat', PushState)
  unsubscribe(@Caller() user: User, @Body({ schema: PushEndpoint }) body: PushEndpoint): Promise<PushState> {
    return this.push.unsubscribe(user, body.endpoint);
  }
}
