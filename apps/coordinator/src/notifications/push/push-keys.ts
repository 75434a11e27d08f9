import { Injectable } from '@nestjs/common';
import { Database, type Row } from '#db';

/** Fixed, so that replicas which are asked together keep one pair between them. */
const ONLY = { id: 1 };

/** The VAPID keys. Every subscription is bound to the public one, so they are made once and never changed. */
@Injectable()
export class PushKeys {
  constructor(private readonly db: Database) {}

  async get(): Promise<Row.PushKey> {
    const stored = await this.db.pushKey.findUnique({ where: ONLY });
    if (stored) return stored;
    const { generateVAPIDKeys } = await import('web-push');
    await this.db.pushKey.createMany({ data: { ...ONLY, ...generateVAPIDKeys() }, skipDuplicates: true });
    return this.db.pushKey.findUniqueOrThrow({ where: ONLY });
  }
}
