import { Injectable } from '@nestjs/common';
import type { Queue } from 'bullmq';
import { inBackground } from '#log';
import {
  CALL_QUEUE,
  JOBS,
  queuePrefix,
  TOOL_SESSION_LIMITS,
  type Call,
  type ToolSessionReply,
} from '#protocol';
import { openQueue } from '../backing/open-queue.js';
import { RedisClient } from '../backing/redis-client.js';

const { MAX_BATCH } = TOOL_SESSION_LIMITS;

export interface AddressedCall extends Call {
  machineId: string;
}

type Job = ToolSessionReply<unknown> & { drive?: string };

/** Adds to each machine's BullMQ queue. The coordinator never processes one, since a machine can write it. */
@Injectable()
export class CallQueue {
  private readonly queues = new Map<string, Queue<Job>>();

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

  add(machineId: string, name: string, job: Job): void {
    if (this.redis.isReady) inBackground('enqueue calls', this.queueOf(machineId).add(name, job));
  }

  private queueOf(machineId: string): Queue<Job> {
    const queue =
      this.queues.get(machineId) ?? openQueue<Job>(this.redis, CALL_QUEUE, queuePrefix(machineId));
    this.queues.set(machineId, queue);
    return queue;
  }
}
