import { Injectable } from '@nestjs/common';
import { Queue } from 'bullmq';
import { inBackground } from '#log';
import {
  CALL_QUEUE,
  JOBS,
  queuePrefix,
  TOOL_SESSION_LIMITS,
  type Call,
  type ToolSessionReply,
} from '#protocol';
import { RedisClient } from '../backing/redis-client.js';

const { MAX_BATCH } = TOOL_SESSION_LIMITS;

export interface AddressedCall extends Call {
  machineId: string;
}

/** Adds to each machine's BullMQ queue. The coordinator never processes one, since a machine can write it. */
@Injectable()
export class CallQueue {
  private readonly queues = new Map<string, Queue<ToolSessionReply<unknown>>>();

  constructor(private readonly redis: RedisClient) {}

  /** The calls must be in Postgres already. If Redis does not take them, the sweep brings them back. */
  enqueue(calls: AddressedCall[]): void {
    const byMachine = new Map<string, Call[]>();
    for (const { machineId, id, tool, args, deadline } of calls) {
      const batch = byMachine.get(machineId) ?? [];
      batch.push({ id, tool, args, deadline });
      byMachine.set(machineId, batch);
    }
    for (const [machineId, all] of byMachine) {
      for (let at = 0; at < all.length; at += MAX_BATCH) {
        this.add(machineId, JOBS.calls, { calls: all.slice(at, at + MAX_BATCH), done: false });
      }
    }
  }

  add(machineId: string, name: string, job: ToolSessionReply<unknown> & { drive?: string }): void {
    if (this.redis.isReady) inBackground('enqueue calls', this.queueOf(machineId).add(name, job));
  }

  private queueOf(machineId: string): Queue<ToolSessionReply<unknown>> {
    const known = this.queues.get(machineId);
    if (known) return known;

    const queue = new Queue<ToolSessionReply<unknown>>(CALL_QUEUE, {
      connection: this.redis,
      prefix: queuePrefix(machineId),
      // Both would send a command at set-up, and one that fails then leaves the queue broken for good.
      skipVersionCheck: true,
      skipWaitingForReady: true,
      streams: { events: { maxLen: 10 } },
      defaultJobOptions: { removeOnComplete: true, removeOnFail: true },
    });
    // The shared connection reports its own errors.
    queue.on('error', () => undefined);
    this.redis.setMaxListeners(this.redis.getMaxListeners() + 1);
    this.queues.set(machineId, queue);
    return queue;
  }
}
