import { ECDH } from 'node:crypto';
import { Injectable } from '@nestjs/common';
import { Database } from '#db';
import { newId, Refusal, type PushKey, type PushState, type PushSubscription, type User } from '#protocol';
import { CoordinatorConfig } from '../../config.js';
import { PushKeys } from './push-keys.js';
import { isPushService } from './push-services.js';

/** Bounds the requests that one user can have a notification make. The least lately renewed make room. */
const MOST_PER_USER = 20;

/** Nothing can be encrypted to a point that is off the curve. */
function requireCurvePoint(p256dh: string): void {
  try {
    ECDH.convertKey(p256dh, 'prime256v1', 'base64url');
  } catch {
    throw new Refusal(
      'E_INVALID',
      'keys.p256dh: must be a P-256 public key.',
      "Send the browser's `PushSubscription.toJSON()` as it is.",
    );
  }
}

@Injectable()
export class PushService {
  constructor(
    private readonly db: Database,
    private readonly config: CoordinatorConfig,
    private readonly keys: PushKeys,
  ) {}

  async key(): Promise<PushKey> {
    return { key: (await this.keys.get()).publicKey };
  }

  /** A browser keeps its endpoint from one login to the next, so the latest credential takes it over. */
  async subscribe(user: User, tokenHash: string, { endpoint, keys }: PushSubscription): Promise<PushState> {
    if (!isPushService(endpoint, this.config.pushOrigins)) {
      throw new Refusal(
        'E_PUSH_SERVICE_UNKNOWN',
        `${new URL(endpoint).origin} is not a push service that this coordinator posts to.`,
        'Ask an admin to add its origin to MUSTER_PUSH_ORIGINS.',
      );
    }
    requireCurvePoint(keys.p256dh);

    const renewed = { ...keys, tokenHash, renewedAt: new Date() };
    await this.db.pushSubscription.upsert({
      where: { endpoint },
      create: { id: newId('subscription'), endpoint, ...renewed },
      update: renewed,
    });
    await this.db.$executeRaw`
      DELETE FROM "PushSubscription" WHERE "tokenHash" IS NULL OR id IN (
        SELECT p.id FROM "PushSubscription" p JOIN "Token" t ON t.hash = p."tokenHash"
        WHERE t."userId" = ${user.id} ORDER BY p."renewedAt" DESC OFFSET ${MOST_PER_USER})`;
    return { subscribed: true };
  }

  async unsubscribe(user: User, endpoint: string): Promise<PushState> {
    await this.db.pushSubscription.deleteMany({ where: { endpoint, token: { userId: user.id } } });
    return { subscribed: false };
  }
}
