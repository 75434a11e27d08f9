import { EventEmitter } from 'node:events';
import { Injectable } from '@nestjs/common';
import { MAX_PROMPT_BYTES, MAX_UPLINK_RECORDS, type UplinkRecord } from '#protocol';
import { Store, type Table } from '../store/store.js';

/** Fits the default body limit of common proxies. A single record may be larger. */
const BATCH_CHARACTERS = 256 * 1024;

export interface Numbered {
  seq: number;
  record: UplinkRecord;
}

/** A copy of the record with each long text cut to `length`, and marked as cut. */
export function shorten(record: UplinkRecord, length: number): UplinkRecord {
  const cut = (_key: string, value: unknown): unknown =>
    typeof value === 'string' && value.length > length
      ? `${value.slice(0, length)}\n[Muster cut ${value.length - length} more characters]`
      : value;
  return JSON.parse(JSON.stringify(record, cut)) as UplinkRecord;
}

/** Results and events on their way up, numbered, and kept on disk until the coordinator has them. */
@Injectable()
export class Spool extends EventEmitter<{ pushed: [UplinkRecord] }> {
  private readonly records: Table<UplinkRecord>;
  private readonly counter: Table<number>;
  private next: number;

  constructor(store: Store) {
    super();
    this.records = store.table('spool');
    this.counter = store.table('counter');
    // Records go up without waiting for the disk, so a power cut can lose the latest numbers, and so can a
    // home restored from a backup. Starting from the clock keeps a number from ever being used twice.
    this.next = Math.max(this.counter.get('spool') ?? 0, Date.now() * 1000);
  }

  get size(): number {
    return this.records.rows.size;
  }

  /** The number of the record that was pushed last. */
  get newest(): number {
    return this.next - 1;
  }

  /** Whether any record up to this number still waits. */
  holds(upTo: number): boolean {
    const [oldest] = this.records.rows.keys();
    return Number(oldest) <= upTo;
  }

  sessionsWaiting(): number {
    return new Set(
      [...this.records.rows.values()].flatMap((record) => ('sessionId' in record ? record.sessionId : [])),
    ).size;
  }

  push(record: UplinkRecord): void {
    // Room for the tags that a tool may put around a prompt at the limit.
    this.records.set(String(this.next++), shorten(record, MAX_PROMPT_BYTES + 1024));
    this.counter.set('spool', this.next);
    this.emit('pushed', record);
  }

  /** The oldest records, in order. */
  batch(most: number = MAX_UPLINK_RECORDS): Numbered[] {
    const batch: Numbered[] = [];
    let characters = 0;
    for (const [seq, record] of this.records.rows) {
      characters += JSON.stringify(record).length;
      if (batch.length === most || (batch.length > 0 && characters > BATCH_CHARACTERS)) break;
      batch.push({ seq: Number(seq), record });
    }
    return batch;
  }

  replace({ seq, record }: Numbered): void {
    this.records.set(String(seq), record);
  }

  acknowledge(upTo: number): void {
    for (const seq of this.records.rows.keys()) {
      if (Number(seq) > upTo) break;
      this.records.delete(seq);
    }
  }
}
