import { Controller, Get } from '@nestjs/common';
import { z } from 'zod';
import { Database } from '#db';
import { musterVersion } from '#home';
import { Refusal } from '#protocol';
import { Allow } from '../access/permission.js';
import { Answers } from '../http/openapi.js';
import { RedisClient } from './redis-client.js';

const Health = z.object({ ok: z.literal(true), version: z.string() });
type Health = z.infer<typeof Health>;

@Controller()
export class HealthController {
  private readonly health: Health = { ok: true, version: musterVersion() };

  constructor(
    private readonly db: Database,
    private readonly redis: RedisClient,
  ) {}

  @Get('healthz')
  @Allow('anyone')
  @Answers('Check that the process is alive', Health)
  alive(): Health {
    return this.health;
  }

  @Get('readyz')
  @Allow('anyone')
  @Answers('Check that Postgres and Redis answer', Health)
  async ready(): Promise<Health> {
    const probes = { Postgres: this.db.$queryRaw`SELECT 1`, Redis: this.redis.ping() };
    const answers = await Promise.allSettled(Object.values(probes));
    const silent = Object.keys(probes).filter((_, at) => answers[at]?.status === 'rejected');
    if (silent.length === 0) return this.health;
    throw new Refusal(
      'E_UNAVAILABLE',
      `The coordinator cannot reach ${silent.join(' or ')}.`,
      'Check that it is running, and check DATABASE_URL and REDIS_URL.',
    );
  }
}
