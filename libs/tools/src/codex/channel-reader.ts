import type { AgentEvent } from '../channel/agent-event.js';
import { Log, type LogPosition } from '../channel/log.js';
import { quotaEvents, type Quota } from '../channel/progress.js';
import { nextSearchAt } from '../channel/search.js';
import { usageEvents } from '../channel/usage.js';
import type { ChannelHost, ChannelProgress } from '../channel/channel.js';
import { input, rolloutRecord, type Input, type RolloutRecord } from './channel-records.js';
import { noteStep, type ResponseItem, type Steps } from './channel-steps.js';

/** A prompt reaches its rollout in about 100 ms. If that is not the one we follow, the thread has changed. */
const SAME_THREAD_WAIT_MS = 150;
/** Compaction or a slow MCP server can hold a prompt back for minutes. After this it is not coming. */
const SEARCH_LIMIT_MS = 600_000;

type Sent = { phase: 'sent'; id: string; at: number; searchAt: number };

export interface CodexCursor {
  inputs: LogPosition;
  sessionsDir: string;
  conversation?: string;
  rollout?: LogPosition;
  /** `sent`: the prompt is reported, and is not yet found in a rollout. */
  turn: { phase: 'none' } | Sent | { phase: 'running' };
  /** Prompts typed during a turn. Each is reported if and when the rollout shows it taken up. */
  steers: string[];
  /** The thread's running total at the last usage record, counted or not. */
  total?: number;
  quota?: Quota;
  steps?: Steps;
  /** A sub-agent outlasts the call that starts it, and its commands are in a rollout of its own. */
  hasSubAgents?: boolean;
}

/** Merges this pane's inputs with the rollout of the thread that each prompt went to, in order of time. */
export class CodexReader {
  private readonly events: AgentEvent[] = [];
  private rollout: Log<RolloutRecord> | undefined;
  private inputs!: Log<Input>;

  constructor(
    private readonly cursor: CodexCursor,
    private readonly host: ChannelHost,
  ) {}

  read(): ChannelProgress<CodexCursor> {
    const { cursor } = this;
    this.openLogs();
    while (cursor.turn.phase === 'sent' ? this.locate(cursor.turn) : this.step());
    const wakeAt = cursor.turn.phase === 'sent' ? cursor.turn.searchAt : undefined;
    const pending = cursor.hasSubAgents ? [null] : Object.values(cursor.steps?.calls ?? {});
    return { events: this.events, cursor, wakeAt, pending };
  }

  /** The inputs are read last, so every prompt of ours in the rollout is among them. */
  private openLogs(): void {
    const { cursor, host } = this;
    this.rollout = cursor.rollout && new Log(host, cursor.rollout, rolloutRecord);
    this.inputs = new Log(host, cursor.inputs, input);
  }

  private step(): boolean {
    const { cursor } = this;
    const input = this.inputs.peek();
    const record = this.rollout?.peek();
    if (input && (!record || input.at <= record.at)) {
      this.inputs.take();
      if (input.kind === 'interrupt') return true;
      if (cursor.turn.phase === 'running') cursor.steers.push(input.id);
      else this.send(input);
    } else if (record) {
      this.rollout?.take();
      if (record.kind === 'ending') {
        if (cursor.turn.phase === 'running') this.end(record.event);
      } else if (record.kind === 'usage') {
        this.noteUsage(record, cursor.turn.phase === 'running');
      } else if (record.kind === 'step') {
        if (cursor.turn.phase === 'running') this.noteStep(record.item);
      } else if (cursor.steers.includes(record.id)) {
        cursor.steers = cursor.steers.filter((id) => id !== record.id);
        cursor.turn = { phase: 'running' };
        this.events.push({ type: 'submitted', text: record.text });
      }
    }
    return Boolean(input ?? record);
  }

  private noteStep(item: ResponseItem): void {
    const { cursor } = this;
    if ('name' in item && /(?:spawn|resume)_agent/.test(item.name)) cursor.hasSubAgents = true;
    this.events.push(...noteStep((cursor.steps ??= { calls: {} }), item));
  }

  private noteUsage(
    { usage, total, quota }: Extract<RolloutRecord, { kind: 'usage' }>,
    isOurs: boolean,
  ): void {
    if (isOurs && total !== this.cursor.total) this.events.push(...usageEvents(usage));
    if (isOurs) this.events.push(...quotaEvents((this.cursor.quota ??= {}), quota));
    this.cursor.total = total;
  }

  private send({ id, at, text }: Extract<Input, { kind: 'prompt' }>): void {
    const { cursor } = this;
    cursor.turn = { phase: 'sent', id, at, searchAt: cursor.rollout ? at + SAME_THREAD_WAIT_MS : at };
    cursor.steers = [];
    this.events.push({ type: 'submitted', text });
  }

  private end(event: AgentEvent): void {
    this.cursor.turn = { phase: 'none' };
    this.cursor.steps = undefined;
    this.events.push(event);
  }

  /** Moves to just after the prompt in its rollout, which also skips a resumed thread's history. */
  private locate(sent: Sent): boolean {
    const { cursor, host } = this;
    if (this.skipTo(sent)) return true;
    if (host.now < sent.searchAt) return false;

    const { rollout: position } = cursor;
    const log = this.rollout;
    for (const path of host.search(cursor.sessionsDir, sent.at, `"${sent.id}"`)) {
      cursor.rollout = { path, offset: 0 };
      this.openLogs();
      if (this.skipTo(sent)) return true;
    }
    cursor.rollout = position;
    this.rollout = log;
    return this.moveOnWithout(sent);
  }

  private skipTo({ id }: Sent): boolean {
    const { cursor } = this;
    const passed = this.rollout?.takeThrough((record) => record.kind === 'prompt' && record.id === id) ?? [];
    const found = passed.at(-1);
    if (found?.kind !== 'prompt') return false;
    if (found.thread !== cursor.conversation) {
      cursor.conversation = found.thread;
      cursor.total = undefined;
      this.events.push({ type: 'conversation', id: found.thread, transcript: cursor.rollout?.path });
    }
    cursor.total = passed.findLast((record) => record.kind === 'usage')?.total ?? cursor.total;
    cursor.turn = { phase: 'running' };
    return true;
  }

  /** A turn can end, or be overtaken, before codex has recorded its prompt. */
  private moveOnWithout(sent: Sent): boolean {
    const record = this.rollout?.peek();
    const input = this.inputs.peek();
    const age = this.host.now - sent.at;
    if (record?.kind === 'step') {
      this.rollout?.take();
    } else if (record?.kind === 'usage') {
      // A compaction can come before the prompt.
      this.rollout?.take();
      this.noteUsage(record, true);
    } else if (record?.kind === 'ending' && (!input || record.at < input.at)) {
      this.rollout?.take();
      this.end(record.event);
    } else if (input) {
      this.inputs.take();
      if (input.kind === 'prompt') this.send(input);
      else this.end({ type: 'interrupted' });
    } else if (age > SEARCH_LIMIT_MS) {
      this.cursor.turn = { phase: 'none' };
    } else {
      sent.searchAt = nextSearchAt(sent.at, this.host.now);
      return false;
    }
    return true;
  }
}
