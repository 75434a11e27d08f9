import { Injectable, type OnModuleDestroy } from '@nestjs/common';
import { inBackground, log } from '#log';
import {
  CALLS,
  describeIssues,
  isCallTool,
  Refusal,
  type Call,
  type CallArgs,
  type CallOutcome,
  type CallResult,
  type CallTool,
} from '#protocol';
import { isDiskFull, Store, type Table } from '../store/store.js';
import { Lease } from './lease.js';
import { Spool } from './spool.js';

/** Past this a repeat runs again. Each handler is safe to repeat by a key of its own, such as the turn's id. */
const JOURNAL_MS = 10 * 60_000;

/** A call with an empty result need not return one. */
type Returned<T extends CallTool> = CallResult<T> extends Record<string, never> ? void : CallResult<T>;

export interface Handler<T extends CallTool> {
  /** Calls in one lane run in order. A call with no lane runs at once, ahead of those that arrive with it. */
  lanes?(args: CallArgs<T>): string[];
  /** Runs when the call arrives, before its place in the lane comes up. */
  onArrival?(args: CallArgs<T>): void;
  /** A call that changes nothing is not journalled. */
  readOnly?: boolean;
  /** Its keys cannot safely be repeated, so one that began and has no result is not run again. */
  once?: boolean;
  /** `requireInTime` throws once the call's deadline has passed. */
  run(args: CallArgs<T>, requireInTime: () => void): Promise<Returned<T>> | Returned<T>;
}

interface JournalEntry {
  at: number;
  outcome?: CallOutcome;
}

function failure(error: unknown): CallOutcome {
  if (isDiskFull(error)) {
    const fix = "Free some space where the worker's MUSTER_HOME is, then try again.";
    return failure(new Refusal('E_DISK_FULL', "The worker's disk is full, so it takes no new calls.", fix));
  }
  if (error instanceof Refusal)
    return { ok: false, error: { code: error.code, detail: error.message, fix: error.fix } };
  log.error({ err: error }, 'a call failed');
  const detail = `The worker failed: ${error instanceof Error ? error.message : String(error)}.`;
  return { ok: false, error: { code: 'E_CALL_FAILED', detail, fix: 'Run `muster doctor` on that machine.' } };
}

/** Runs each call once, however often it is delivered. */
@Injectable()
export class Dispatcher implements OnModuleDestroy {
  private readonly handlers = new Map<string, Handler<CallTool>>();
  private readonly lanes = new Map<string, Promise<void>>();
  private readonly running = new Set<string>();
  private readonly journal: Table<JournalEntry>;
  private readonly pruning = setInterval(() => this.prune(), JOURNAL_MS / 10);
  private stopped = false;

  constructor(
    private readonly store: Store,
    private readonly spool: Spool,
    private readonly lease: Lease,
  ) {
    this.journal = store.table('call');
  }

  handle<T extends CallTool>(tool: T, handler: Handler<T>): void {
    this.handlers.set(tool, handler as Handler<CallTool>);
  }

  accept(calls: Call[]): void {
    for (const call of calls) {
      if (this.stopped || this.running.has(call.id)) continue;
      const outcome = this.journal.get(call.id)?.outcome;
      if (outcome) this.spool.push({ type: 'result', callId: call.id, outcome });
      else this.begin(call);
    }
  }

  /** Runs `work` after all that is already in these lanes, and ahead of all that comes later. */
  inLanes(lanes: string[], work: () => Promise<void>): void {
    const done = Promise.allSettled(lanes.flatMap((lane) => this.lanes.get(lane) ?? [])).then(work);
    for (const lane of lanes) this.lanes.set(lane, done);
    const leave = (): void =>
      lanes.forEach((lane) => this.lanes.get(lane) === done && this.lanes.delete(lane));
    inBackground('act in a pane', done.finally(leave));
  }

  /** A call that the stop cuts short gets no result. It comes again, and its handler settles it. */
  onModuleDestroy(): void {
    this.stopped = true;
    clearInterval(this.pruning);
  }

  private begin(call: Call): void {
    const handler = this.handlers.get(call.tool);
    const parsed = isCallTool(call.tool) ? CALLS[call.tool].args.safeParse(call.args) : undefined;
    if (!handler || !parsed?.success) {
      const why = parsed?.error ? describeIssues(parsed.error.issues) : 'it is not known';
      const refusal = new Refusal(
        'E_CALL_FAILED',
        `The worker cannot run ${call.tool}: ${why}.`,
        'Upgrade the worker.',
      );
      return this.spool.push({ type: 'result', callId: call.id, outcome: failure(refusal) });
    }

    if (handler.once && this.journal.get(call.id)) {
      const refusal = new Refusal(
        'E_CALL_FAILED',
        'The worker restarted during the call, so its keys may or may not have been pressed.',
        'Look with `muster capture`.',
      );
      return this.spool.push({ type: 'result', callId: call.id, outcome: failure(refusal) });
    }

    const args = parsed.data;
    this.running.add(call.id);
    if (!handler.readOnly) this.journal.set(call.id, { at: Date.now() });
    handler.onArrival?.(args);

    const lanes = handler.lanes?.(args);
    if (lanes) this.inLanes(lanes, () => this.run(call, handler, args));
    else void this.run(call, handler, args);
  }

  private async run(call: Call, handler: Handler<CallTool>, args: CallArgs<CallTool>): Promise<void> {
    const requireInTime = (): void => {
      if (this.lease.now() <= (call.deadline ?? Infinity)) return;
      throw new Refusal(
        'E_MACHINE_SILENT',
        'The call reached the worker too late, and was not run.',
        'Try again.',
      );
    };
    let outcome: CallOutcome;
    try {
      requireInTime();
      if (handler.once) this.store.requireRoom();
      outcome = { ok: true, result: (await handler.run(args, requireInTime)) ?? {} };
    } catch (error) {
      if (this.stopped) return;
      outcome = failure(error);
    }
    if (this.stopped) return;
    if (!handler.readOnly) this.journal.set(call.id, { at: Date.now(), outcome });
    this.spool.push({ type: 'result', callId: call.id, outcome });
    this.running.delete(call.id);
  }

  private prune(): void {
    this.journal.deleteWhere((entry) => Date.now() - entry.at > JOURNAL_MS);
  }
}
