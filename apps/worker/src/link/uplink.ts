import { setImmediate as nextTurnOfLoop, setTimeout as sleep } from 'node:timers/promises';
import { Injectable } from '@nestjs/common';
import { ApiError, request } from '#client';
import { inBackground, log } from '#log';
import { isRemark, LinkPath, UplinkAck } from '#protocol';
import { Lease } from './lease.js';
import { shorten, Spool, type Numbered } from './spool.js';

const RETRY_MS = 250;

/** Remarks go up at most this often, unless another record takes them along. */
const REMARK_GAP_MS = 120;

/** Sends the spool to the coordinator, one batch at a time, until each record is acknowledged. */
@Injectable()
export class Uplink {
  private draining = false;
  private failing = false;
  private isDue = false;
  private sentAt = -Infinity;
  private gap: NodeJS.Timeout | undefined;

  constructor(
    private readonly spool: Spool,
    private readonly lease: Lease,
  ) {
    spool.on('pushed', (record) => (isRemark(record) ? this.wakeSoon() : this.wake()));
    lease.on('held', () => this.wake());
  }

  private wakeSoon(): void {
    this.gap ??= setTimeout(() => this.wake(), Math.max(0, this.sentAt + REMARK_GAP_MS - performance.now()));
  }

  private wake(): void {
    this.isDue = true;
    if (this.draining) return;
    this.draining = true;
    inBackground('send the spool', this.drain());
  }

  private async drain(): Promise<void> {
    try {
      // Records that are pushed together then travel together.
      await nextTurnOfLoop();
      while (this.isDue && this.spool.size > 0 && !this.lease.signal.aborted) await this.sendOrWait();
    } finally {
      this.draining = false;
      if (this.spool.size === 0) this.endGap();
    }
  }

  private async sendOrWait(): Promise<void> {
    const batch = this.spool.batch();
    this.isDue = false;
    this.endGap();
    this.sentAt = performance.now();
    const newest = this.spool.newest;
    try {
      await this.send(batch);
      this.failing = false;
    } catch (err) {
      if (!this.failing) log.warn({ err, backlog: this.spool.size }, 'cannot send the spool; trying again');
      this.failing = true;
      await sleep(RETRY_MS);
    }
    this.isDue ||= this.spool.holds(newest);
  }

  private endGap(): void {
    clearTimeout(this.gap);
    this.gap = undefined;
  }

  private async send(records: Numbered[]): Promise<void> {
    try {
      const { endpoint, signal } = this.lease;
      const ack = UplinkAck.parse(
        await request(endpoint, 'POST', LinkPath.UPLINK, { body: { records }, signal }),
      );
      for (const rejected of ack.setAside) log.warn(rejected, 'the coordinator set a record aside');
      this.spool.acknowledge(ack.acknowledged);
    } catch (error) {
      if (!(error instanceof ApiError && error.problem.status === 413)) throw error;
      await this.sendSmaller(records, error);
    }
  }

  /** A proxy with a low body limit must not block the spool, and a turn must still get its outcome. */
  private async sendSmaller(records: Numbered[], refusal: ApiError): Promise<void> {
    if (records.length > 1) return this.send(records.slice(0, records.length >> 1));
    const { seq, record } = records[0]!;
    const size = JSON.stringify(record).length;
    if (size < 4096) throw refusal;
    log.warn({ seq, size }, 'cut the text of a record that a proxy refuses; raise its body limit to 8 MB');
    this.spool.replace({ seq, record: shorten(record, size >> 1) });
  }
}
