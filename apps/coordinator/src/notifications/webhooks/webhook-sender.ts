import { Injectable } from '@nestjs/common';
import { Database, type Row } from '#db';
import { newId, type User, type WebhookEvent } from '#protocol';
import { CoordinatorConfig } from '../../config.js';
import { sessionPath, type Notification } from '../notification.js';
import { post, type Posted } from '../post.js';
import { slackMessage } from './slack-message.js';

/** Signs and posts a message, and notes on the webhook how that went. */
@Injectable()
export class WebhookSender {
  constructor(
    private readonly db: Database,
    private readonly config: CoordinatorConfig,
  ) {}

  /** Gives null when the webhook has been removed. */
  async send(
    webhookId: string,
    { id, type, at, title, body, session }: Notification,
  ): Promise<Posted | null> {
    const webhook = await this.db.webhook.findUnique({ where: { id: webhookId } });
    if (!webhook) return null;
    const data = { title, body, url: this.link(sessionPath(session)), session };
    return this.signAndPost(webhook, id, { type, timestamp: at, data });
  }

  sendTest(webhook: Row.Webhook, admin: User): Promise<Posted> {
    const body = `${admin.name} is testing the webhook ${webhook.name}.`;
    return this.signAndPost(webhook, newId('notification'), {
      type: 'webhook.test',
      timestamp: new Date().toISOString(),
      data: { title: 'A test from Muster', body, url: this.link('/'), session: null },
    });
  }

  private link(path: string): string | null {
    return this.config.publicUrl ? this.config.publicUrl + path : null;
  }

  private async signAndPost(webhook: Row.Webhook, id: string, event: WebhookEvent): Promise<Posted> {
    const { Webhook: Signer } = await import('standardwebhooks');
    const body = JSON.stringify(webhook.format === 'slack' ? slackMessage(event) : event);
    // The attempt's own time, since a receiver refuses an old one as a replay.
    const now = new Date();
    const headers = {
      'content-type': 'application/json',
      'webhook-id': id,
      'webhook-timestamp': Math.floor(now.getTime() / 1000),
      'webhook-signature': new Signer(webhook.secret).sign(id, now, body),
    };
    const posted = await post(webhook.url, headers, Buffer.from(body));
    await this.db.webhook.updateMany({
      where: { id: webhook.id },
      data: { lastAt: new Date(), lastError: posted.error },
    });
    return posted;
  }
}
