import { readFileSync } from 'node:fs';
import fc from 'fast-check';
import { isProgress, type AgentEvent, type ProgressEvent } from '../channel/agent-event.js';
import { NO_USAGE, type Usage } from '../channel/usage.js';
import type { Channel, ChannelContext, ChannelHost, PendingCommand, PlanHost } from '../channel/channel.js';

export type Write = [path: string, record: any];

export const submitted = (text: string) => ({ type: 'submitted', text });
export const finished = (reply: string) => ({ type: 'finished', reply });
export const interrupted = { type: 'interrupted' };
export const failed = (message: string) => ({ type: 'failed', message });

/** The total of so many requests to the mock model. */
export const usageOf = (requests: number) => ({
  ...NO_USAGE,
  inputTokens: 100 * requests,
  outputTokens: 20 * requests,
});

export type Launch = Partial<ChannelContext & PlanHost>;

export function planOf<Cursor>(channel: Channel<Cursor>, launch: Launch = {}) {
  const context = { dir: '/session', cwd: '/home/dev/app', env: { HOME: '/home/dev' }, userArgs: [] };
  const host = { now: 0, text: () => '', randomId: () => 'random' };
  return channel.plan({ ...context, ...launch }, { ...host, ...launch });
}

/** The lines that a real agent wrote to its files, in order, less the bulky ones that no channel reads. */
export function captured(url: URL): Write[] {
  return readFileSync(url, 'utf8')
    .trim()
    .split('\n')
    .map((line) => JSON.parse(line));
}

/** Files in memory and a clock, with a channel whose cursor goes through JSON at each read. */
export class ChannelMachine {
  now = 1;
  wakeAt: number | undefined;
  /** The `usage` events, which `read` leaves out because their place depends on timing. */
  readonly usage: Usage[] = [];
  /** These are left out too, for the same reason. */
  readonly progress: ProgressEvent[] = [];
  pending: PendingCommand[] = [];
  isStarting = false;
  private readonly files = new Map<string, { lines: string[]; at: number }>();
  private cursor: string;

  constructor(
    private readonly channel: Channel<any>,
    launch?: Launch,
  ) {
    this.cursor = JSON.stringify(planOf(channel, launch).cursor);
  }

  get totalUsage(): Usage {
    const total = { ...NO_USAGE };
    for (const key of ['inputTokens', 'outputTokens', 'cacheReadTokens', 'cacheCreationTokens'] as const) {
      for (const usage of this.usage) total[key] += usage[key];
    }
    return total;
  }

  append(...writes: Write[]) {
    for (const [path, record] of writes) {
      this.now = new Date(record.timestamp ?? record.ts).getTime() || this.now + 2;
      if (this.now % 1000 === 0) this.now += 1;
      this.files.set(path, { lines: [...this.linesOf(path), JSON.stringify(record)], at: this.now });
    }
    return this;
  }

  /** Keeps only a file's first lines. */
  cut(path: string, count: number) {
    this.files.set(path, { lines: this.linesOf(path).slice(0, count), at: this.now });
    return this;
  }

  replace(path: string, record: object) {
    this.files.set(path, { lines: [JSON.stringify(record)], at: this.now });
    return this;
  }

  /** Like a worker that is killed after each read, it keeps the cursor only when there are events. */
  read(): AgentEvent[] {
    const host: ChannelHost = {
      pid: 42,
      now: this.now,
      lines: (path, offset) =>
        this.linesOf(path)
          .map((text, index) => ({ text, end: index + 1 }))
          .slice(offset),
      text: (path) => this.linesOf(path).join('\n'),
      modifiedAt: (path) => this.files.get(path)?.at ?? 0,
      search: (dir, since, needle) =>
        [...this.files]
          .filter(([path, { at }]) => path.startsWith(dir) && at >= since && host.text(path).includes(needle))
          .map(([path]) => path),
    };
    const {
      events,
      cursor,
      wakeAt,
      pending = [],
      isStarting = false,
    } = this.channel.read(JSON.parse(this.cursor), host);
    if (events.length > 0) this.cursor = JSON.stringify(cursor);
    this.wakeAt = wakeAt;
    this.usage.push(...events.filter((event) => event.type === 'usage'));
    this.progress.push(...events.filter(isProgress));
    this.pending = pending;
    this.isStarting = isStarting;
    return events.filter((event) => event.type !== 'usage' && !isProgress(event));
  }

  /** Reads once more at the time that the channel asked for. */
  wake() {
    this.now = this.wakeAt ?? this.now;
    return this.read();
  }

  private linesOf(path: string) {
    return this.files.get(path)?.lines ?? [];
  }
}

/** Checks the events of a session that is read, and its worker restarted, after any of its writes. */
export function forAnyRestarts(
  channel: Channel<any>,
  writes: Write[],
  check: (events: AgentEvent[], usage: Usage, progress: ProgressEvent[]) => void,
  launch?: Launch,
) {
  const everyWrite = writes.map((_, index) => index);
  const property = fc.property(fc.subarray(everyWrite), (stops) => {
    const machine = new ChannelMachine(channel, launch);
    const events = writes.flatMap((write, index) => {
      machine.append(write);
      return stops.includes(index) ? machine.read() : [];
    });
    check([...events, ...machine.read(), ...machine.wake()], machine.totalUsage, machine.progress);
  });
  fc.assert(property, { seed: 1, numRuns: 30, examples: [[[]], [everyWrite]] });
}
