import { Module, type DynamicModule, type OnApplicationShutdown } from '@nestjs/common';
import { Database } from '#db';
import { enterStage } from '#log';
import { CoordinatorConfig } from '../config.js';
import { Bus } from './bus.js';
import { HealthController } from './health.controller.js';
import { RedisClient } from './redis-client.js';

/** Postgres and Redis, for every other module. */
@Module({ controllers: [HealthController] })
export class BackingModule implements OnApplicationShutdown {
  constructor(
    private readonly db: Database,
    private readonly redis: RedisClient,
  ) {}

  static for(config: CoordinatorConfig): DynamicModule {
    const providers = [
      { provide: CoordinatorConfig, useValue: config },
      { provide: Database, useFactory: () => new Database(config.databaseUrl) },
      { provide: RedisClient, useFactory: () => RedisClient.open(config.redisUrl) },
      Bus,
    ];
    return { module: BackingModule, global: true, providers, exports: providers };
  }

  async onApplicationShutdown(): Promise<void> {
    enterStage('stopping');
    this.redis.disconnect();
    await this.db.close();
  }
}
