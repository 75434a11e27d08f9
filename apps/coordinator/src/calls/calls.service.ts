import { Injectable } from '@nestjs/common';
import { Database } from '#db';
import { inBackground } from '#log';
import {
  CALLS,
  newId,
  Refusal,
  type CallArgs,
  type CallOutcome,
  type CallResult,
  type CallTool,
} from '#protocol';
import { Bus } from '../backing/bus.js';
import { RedisClient } from '../backing/redis-client.js';
import { CallQueue } from './call-queue.js';

/** A question that reaches the worker later than this is not run: its asker has seen another screen by then. */
const DEADLINE_SECONDS = 5;

/** The wait for an answer outlasts the deadline, so that no answer nearly always means not run. */
const ANSWER_SECONDS = 15;

interface Reachable {
  machineId: string | null;
  machineName: string | null;
  online: boolean;
}

export function reach({ id, name, online }: { id: string; name: string; online: boolean }): Reachable {
  return { machineId: id, machineName: name, online };
}

export function requireOnline(machine: Reachable): void {
  if (!machine.machineId)
    throw new Refusal(
      'E_NO_AGENT',
      'The session is still waiting for a machine.',
      'See `muster show` for why.',
    );
  if (!machine.online) {
    throw new Refusal(
      'E_MACHINE_OFFLINE',
      `The machine ${machine.machineName} is offline.`,
      'Start `muster worker` there, or `muster up`. Its agents keep running meanwhile.',
    );
  }
}

/** Calls whose answer someone is waiting for. */
@Injectable()
export class CallsService {
  constructor(
    private readonly db: Database,
    private readonly bus: Bus,
    private readonly queue: CallQueue,
    private readonly redis: RedisClient,
  ) {}

  /** Makes a call that is only worth running at once, and keeps nothing of it. */
  async ask<T extends CallTool>(
    machine: Reachable,
    tool: T,
    args: CallArgs<T>,
    seconds: number = ANSWER_SECONDS,
  ): Promise<CallResult<T>> {
    requireOnline(machine);
    const call = { id: newId('call'), machineId: machine.machineId!, tool, args };
    const deadline = Date.now() + DEADLINE_SECONDS * 1000;
    await this.db.call.createMany({ data: { ...call, deadline: new Date(deadline) } });
    this.queue.enqueue([{ ...call, deadline }]);
    try {
      const result = await this.resultOf(call.id, tool, seconds);
      if (result) return result;
      if (!this.redis.isReady)
        throw new Refusal(
          'E_UNAVAILABLE',
          'The coordinator cannot reach Redis.',
          'Check that it is running, then try again.',
        );
      throw new Refusal(
        'E_MACHINE_SILENT',
        `The machine ${machine.machineName} did not answer within ${seconds} seconds.`,
        'Run `muster doctor` there, then try again.',
      );
    } finally {
      inBackground('forget a call', this.db.call.deleteMany({ where: { id: call.id } }));
    }
  }

  /** The result of a call, or null when none comes in time. Throws the worker's refusal. */
  async resultOf<T extends CallTool>(
    id: string,
    tool: T,
    seconds: number = ANSWER_SECONDS,
  ): Promise<CallResult<T> | null> {
    const read = async (): Promise<CallOutcome | null> => {
      const call = await this.db.call.findUnique({ where: { id }, select: { outcome: true } });
      return (call?.outcome ?? null) as CallOutcome | null;
    };
    const outcome = await this.bus.until(id, read, (found) => found !== null, { seconds });
    if (!outcome) return null;
    if (!outcome.ok) throw new Refusal(outcome.error.code, outcome.error.detail, outcome.error.fix);
    return CALLS[tool].result.parse(outcome.result) as CallResult<T>;
  }
}
