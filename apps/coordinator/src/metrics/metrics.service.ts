import { setTimeout as sleep } from 'node:timers/promises';
import { Injectable } from '@nestjs/common';
import { AggregatorRegistry } from 'prom-client';
import { Database, Prisma } from '#db';
import { log } from '#log';
import { installedTools, readMachines } from '../machines/machine-row.js';
import type { Family } from './family.js';
import { machineGauges } from './machine-gauges.js';
import { presentTotals } from './present-totals.js';
import { ReplicaMetrics } from './replica-metrics.js';
import { Tally } from './tally.js';
import { readTotals } from './totals-sql.js';
import { readWorkGauges } from './work-gauges.js';

/** Well within Prometheus's 10 s, so that a Postgres that hangs does not look like a dead replica. */
const PATIENCE_MS = 4000;

@Injectable()
export class MetricsService {
  /** Scrapes that overlap share one reading, so a slow Postgres is not asked again and again. */
  private reading?: Promise<Family[] | null>;

  constructor(
    private readonly db: Database,
    private readonly tally: Tally,
    private readonly replica: ReplicaMetrics,
  ) {}

  /** Without Postgres the fleet's series are left out, since a zero or an old value would be believed. */
  async scrape(): Promise<string> {
    this.reading ??= this.readFleet()
      .catch((err: unknown) => {
        log.warn({ err }, "could not read the fleet's metrics");
        return null;
      })
      .finally(() => (this.reading = undefined));
    const families = await Promise.race([this.reading, sleep(PATIENCE_MS, null, { ref: false })]);
    this.replica.postgresUp.set(Number(families !== null));

    const fleet = AggregatorRegistry.aggregate([
      (families ?? []).map((family) => ({ ...family, aggregator: 'first' })),
    ]);
    return (await Promise.all([fleet.metrics(), this.replica.registry.metrics()])).join('');
  }

  private async readFleet(): Promise<Family[]> {
    await this.tally.flush();
    const machines = await readMachines(this.db, Prisma.sql`ORDER BY m."createdAt", m.id`);
    return [
      ...(await readWorkGauges(this.db)),
      ...machineGauges(machines, new Date()),
      ...presentTotals(await readTotals(this.db), machines.flatMap(installedTools)),
    ];
  }
}
