import { randomBytes } from 'node:crypto';
import { Injectable } from '@nestjs/common';
import { Database, type Row } from '#db';
import {
  newId,
  Refusal,
  type AddedWebhook,
  type AddWebhook,
  type NameQuery,
  type NotificationType,
  type User,
  type Webhook,
  type WebhookFormat,
} from '#protocol';
import { audit } from '../../audit/audit-row.js';
import { orTaken } from '../../http/or-taken.js';
import { WebhookSender } from './webhook-sender.js';

/** All that the audit log and the lists may say of a target. The rest of a URL can be a secret. */
function factsOf(
  webhook: Pick<Row.Webhook, 'name' | 'url' | 'format' | 'types'>,
): Pick<Webhook, 'name' | 'origin' | 'format' | 'types'> {
  return {
    name: webhook.name,
    origin: new URL(webhook.url).origin,
    format: webhook.format as WebhookFormat,
    types: webhook.types as NotificationType[],
  };
}

function present(webhook: Row.Webhook): Webhook {
  return {
    ...factsOf(webhook),
    lastAt: webhook.lastAt?.toISOString() ?? null,
    lastError: webhook.lastError,
    createdAt: webhook.createdAt.toISOString(),
  };
}

@Injectable()
export class WebhooksService {
  constructor(
    private readonly db: Database,
    private readonly sender: WebhookSender,
  ) {}

  async list({ after, limit }: NameQuery): Promise<Webhook[]> {
    const rows = await this.db.webhook.findMany({
      where: { name: { gt: after } },
      orderBy: { name: 'asc' },
      take: limit,
    });
    return rows.map(present);
  }

  async add(admin: User, request: AddWebhook): Promise<AddedWebhook> {
    const secret = `whsec_${randomBytes(32).toString('base64')}`;
    const data = { ...request, types: [...new Set(request.types)], id: newId('webhook'), secret };
    const saved = this.db.$transaction([
      this.db.webhook.create({ data }),
      audit(this.db, admin.name, 'webhook-add', factsOf(data)),
    ]);
    const [row] = await orTaken(
      saved,
      `There is already a webhook named ${request.name}.`,
      'Choose another name, or remove that one first.',
    );
    return { ...present(row), secret };
  }

  async remove(admin: User, name: string): Promise<Webhook> {
    const webhook = await this.named(name);
    await this.db.$transaction([
      this.db.webhook.deleteMany({ where: { id: webhook.id } }),
      audit(this.db, admin.name, 'webhook-remove', factsOf(webhook)),
    ]);
    return present(webhook);
  }

  /** One attempt, past the outbox, so that the answer can say how it went. */
  async test(admin: User, name: string): Promise<Webhook> {
    const webhook = await this.named(name);
    await audit(this.db, admin.name, 'webhook-test', factsOf(webhook));
    const { error } = await this.sender.sendTest(webhook, admin);
    return present({ ...webhook, lastAt: new Date(), lastError: error });
  }

  private async named(name: string): Promise<Row.Webhook> {
    const webhook = await this.db.webhook.findUnique({ where: { name } });
    if (webhook) return webhook;
    throw new Refusal('E_WEBHOOK_NOT_FOUND', `There is no webhook named ${name}.`, 'See `muster webhooks`.');
  }
}
