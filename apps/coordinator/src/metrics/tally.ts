import { Injectable, type OnApplicationShutdown } from '@nestjs/common';
import { Database } from '#db';
import { log } from '#log';
import { oneAtATime } from '#protocol';
import { every } from '../backing/every.js';
import { SessionStore } from '../sessions/session-store.js';
import { TOTALS, type Labels, type Total } from './catalogue.js';
import { measureChange, type Delivery, type Meter } from './measure-change.js';
import { addTo, samplesOf, type Sample } from './samples.js';
import { addToTotals, deliverySeconds } from './totals-sql.js';

/** Also the most counting that a replica loses when it is killed. */
const FLUSH_MS = 1000;

/**
 * Counts in memory what this replica stores, and adds it to the totals in Postgres in the background.
 * There the totals outlive any replica, and a scrape need not have seen the one that counted.
 */
@Injectable()
export class Tally implements Meter, OnApplicationShutdown {
  private unsaved = new Map<string, Sample>();
  private readonly deliveries: Delivery[] = [];
  private readonly inLine = oneAtATime();
  private readonly stop = every(FLUSH_MS, 'store the metrics', () => this.flush());

  constructor(
    private readonly db: Database,
    store: SessionStore,
  ) {
    store.on('saved', (change) => measureChange(change, this));
  }

  count(total: Total, labels: Labels = {}, amount: number = 1): void {
    for (const sample of samplesOf(total, labels, amount)) if (sample.value > 0) addTo(this.unsaved, sample);
  }

  delivered(delivery: Delivery): void {
    this.deliveries.push(delivery);
  }

  /** Resolves once all that has been counted so far is in Postgres. What fails is kept for the next try. */
  flush(): Promise<void> {
    return this.inLine(() => this.save());
  }

  /** This comes after the last request, and before the database is let go. */
  async onApplicationShutdown(): Promise<void> {
    this.stop();
    await this.flush().catch((err: unknown) => log.error({ err }, 'could not store the last metrics'));
  }

  private async save(): Promise<void> {
    const deliveries = [...this.deliveries];
    for (const seconds of await deliverySeconds(this.db, deliveries))
      this.count(TOTALS.delivery, {}, seconds);
    this.deliveries.splice(0, deliveries.length);

    const samples = [...this.unsaved.values()];
    this.unsaved = new Map();
    try {
      await addToTotals(this.db, samples);
    } catch (error) {
      for (const sample of samples) addTo(this.unsaved, sample);
      throw error;
    }
  }
}
