import { Module } from '@nestjs/common';
import { SessionsModule } from '../sessions/sessions.module.js';
import { Courier } from './courier.js';
import { OutboxQueue } from './outbox-queue.js';
import { PushKeys } from './push/push-keys.js';
import { PushSender } from './push/push-sender.js';
import { PushController } from './push/push.controller.js';
import { PushService } from './push/push.service.js';
import { WebhookSender } from './webhooks/webhook-sender.js';
import { WebhooksController } from './webhooks/webhooks.controller.js';
import { WebhooksService } from './webhooks/webhooks.service.js';

@Module({
  imports: [SessionsModule],
  controllers: [WebhooksController, PushController],
  providers: [OutboxQueue, Courier, WebhooksService, WebhookSender, PushService, PushSender, PushKeys],
})
export class NotificationsModule {}
