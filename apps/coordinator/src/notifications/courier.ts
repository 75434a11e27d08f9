import { Injectable } from '@nestjs/common';
import { Database, Prisma } from '#db';
import { log } from '#log';
import { readSessions } from '../sessions/session-row.js';
import { isOver } from './notification-rules.js';
import { audienceOf } from './notification.js';
import { claim, postpone, settle, type Claimed, type Waiting } from './outbox-sql.js';
import type { Posted } from './post.js';
import { PushSender } from './push/push-sender.js';
import { retryDelay } from './retries.js';
import { WebhookSender } from './webhooks/webhook-sender.js';

/** Makes one attempt at one row of the outbox, and records how it went. */
@Injectable()
export class Courier {
  constructor(
    private readonly db: Database,
    private readonly webhooks: WebhookSender,
    private readonly push: PushSender,
  ) {}

  /** Gives the retry, if one is due. After a throw the claim runs out, and the sweep brings the row back. */
  async attempt(id: string): Promise<Waiting[]> {
    const row = await claim(this.db, id);
    if (!row) return [];
    const posted = await this.send(row);
    if (!posted?.error) {
      await settle(this.db, row, posted ? 'sent' : 'dropped');
      return [];
    }

    const { channel, targetId, attempts } = row;
    const retryInMs = retryDelay(attempts, posted, Math.random());
    log.warn({ channel, targetId, attempts, error: posted.error, retryInMs }, 'a notification was not taken');
    if (retryInMs !== null) return postpone(this.db, row, retryInMs);
    await settle(this.db, row, 'failed');
    return [];
  }

  /** Gives null when there is no longer anything to say, or anyone to say it to. */
  private async send({ channel, targetId, notification }: Claimed): Promise<Posted | null> {
    const [session] = await readSessions(this.db, Prisma.sql`WHERE s.id = ${notification.session.id}`);
    if (!session || isOver(notification, session)) return null;
    return channel === 'webhook'
      ? this.webhooks.send(targetId, notification)
      : this.push.send(targetId, notification, audienceOf(session));
  }
}
