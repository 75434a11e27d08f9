import { Body, Controller, Get, Post, Query } from '@nestjs/common';
import { AddedWebhook, AddWebhook, NameQuery, Webhook, type User } from '#protocol';
import { Allow, Caller } from '../../access/permission.js';
import { NameParam } from '../../http/name-param.js';
import { Answers } from '../../http/openapi.js';
import { WebhooksService } from './webhooks.service.js';

@Controller('v1/webhooks')
export class WebhooksController {
  constructor(private readonly webhooks: WebhooksService) {}

  @Get()
  @Allow('admin')
  @Answers('List the webhooks, each with how its last attempt went', Webhook.array())
  list(@Query({ schema: NameQuery }) query: NameQuery): Promise<Webhook[]> {
    return this.webhooks.list(query);
  }

  @Post()
  @Allow('admin')
  @Answers('Add a webhook, which is told of every session', AddedWebhook, 201)
  add(@Caller() admin: User, @Body({ schema: AddWebhook }) body: AddWebhook): Promise<AddedWebhook> {
    return this.webhooks.add(admin, body);
  }

  @Post(':name/remove')
  @Allow('admin')
  @Answers('Remove a webhook. What has not been sent to it is dropped', Webhook)
  remove(@Caller() admin: User, @NameParam() name: string): Promise<Webhook> {
    return this.webhooks.remove(admin, name);
  }

  @Post(':name/test')
  @Allow('admin')
  @Answers('Post a test message now. `lastError` says how that went', Webhook)
  test(@Caller() admin: User, @NameParam() name: string): Promise<Webhook> {
    return this.webhooks.test(admin, name);
  }
}
