import { Injectable } from '@nestjs/common';
import { Database } from '#db';
import type { PushPayload } from '#protocol';
import { CoordinatorConfig } from '../../config.js';
import { sessionPath, type Notification } from '../notification.js';
import { post, type Posted } from '../post.js';
import { PushKeys } from './push-keys.js';
import { isPushService } from './push-services.js';

/** How long the push service keeps a message for a device that is off. */
const TTL_SECONDS = 4 * 3600;

/** VAPID must name a contact, and Apple refuses one on localhost. */
const NO_CONTACT = 'mailto:muster@example.com';

/** Encrypts a notification for one browser, and posts it to that browser's push service. */
@Injectable()
export class PushSender {
  constructor(
    private readonly db: Database,
    private readonly config: CoordinatorConfig,
    private readonly keys: PushKeys,
  ) {}

  /** Gives null when the subscription is gone, its user is not in the audience, or its service is no longer allowed. */
  async send(id: string, { title, body, session }: Notification, audience: string[]): Promise<Posted | null> {
    const found = await this.db.pushSubscription.findFirst({
      where: {
        id,
        token: { userId: { in: audience }, OR: [{ expiresAt: null }, { expiresAt: { gt: new Date() } }] },
      },
    });
    if (!found || !isPushService(found.endpoint, this.config.pushOrigins)) return null;

    const { endpoint, p256dh, auth } = found;
    const { publicKey, privateKey } = await this.keys.get();
    const payload: PushPayload = { title, body, tag: session.id, path: sessionPath(session) };
    // The library's own sender reads an answer of any size, for any length of time.
    const { generateRequestDetails } = await import('web-push');
    const request = generateRequestDetails({ endpoint, keys: { p256dh, auth } }, JSON.stringify(payload), {
      vapidDetails: { subject: this.contact(), publicKey, privateKey },
      TTL: TTL_SECONDS,
      urgency: session.need ? 'high' : 'normal',
      // A device that was off gets only the latest about each session.
      topic: session.id,
    });

    const posted = await post(endpoint, request.headers, request.body);
    if (posted.status !== 404 && posted.status !== 410) return posted;
    await this.db.pushSubscription.deleteMany({ where: { id } });
    return null;
  }

  private contact(): string {
    const url = URL.parse(this.config.publicUrl ?? '');
    return url?.protocol === 'https:' && url.hostname !== 'localhost' ? url.origin : NO_CONTACT;
  }
}
