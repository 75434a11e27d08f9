import { Injectable } from '@nestjs/common';
import { RedisClient } from '../backing/redis-client.js';

const KEEP_SECONDS = 60;

/** The latest picture of each drive, briefly. People type passwords in a page, so none reaches Postgres. */
@Injectable()
export class Frames {
  constructor(private readonly redis: RedisClient) {}

  async keep(driveId: string, jpeg: string): Promise<void> {
    if (this.redis.isReady) await this.redis.set(`muster-frame:${driveId}`, jpeg, 'EX', KEEP_SECONDS);
  }

  async latest(driveId: string): Promise<string | null> {
    return this.redis.isReady ? this.redis.get(`muster-frame:${driveId}`) : null;
  }
}
