import { Injectable } from '@nestjs/common';
import { HttpAdapterHost } from '@nestjs/core';
import type { FastifyInstance } from 'fastify';
import { collectDefaultMetrics, Gauge, Registry } from 'prom-client';
import { musterVersion } from '#home';
import { RedisClient } from '../backing/redis-client.js';
import { measureRequests } from './http-metrics.js';

/** Gauges that prom-client names as counters. Each has a twin without the suffix. */
const MISNAMED = ['handles', 'requests', 'resources'].map((kind) => `nodejs_active_${kind}_total`);

/** What this process knows of itself. It differs between replicas, and starts again with each. */
@Injectable()
export class ReplicaMetrics {
  readonly registry = new Registry();

  readonly postgresUp = new Gauge({
    name: 'muster_postgres_up',
    help: "1 when this scrape could read the fleet's series from Postgres",
    registers: [this.registry],
  });

  constructor({ httpAdapter }: HttpAdapterHost, redis: RedisClient) {
    const { registry } = this;
    collectDefaultMetrics({ register: registry });
    for (const name of MISNAMED) registry.removeSingleMetric(name);
    measureRequests(httpAdapter.getInstance<FastifyInstance>(), registry);

    new Gauge({
      name: 'muster_build_info',
      help: 'The version that this replica runs',
      labelNames: ['version'],
      registers: [registry],
    }).set({ version: musterVersion() }, 1);
    new Gauge({
      name: 'muster_redis_up',
      help: '1 while this replica is connected to Redis',
      registers: [registry],
      collect() {
        this.set(Number(redis.isReady));
      },
    });
  }
}
