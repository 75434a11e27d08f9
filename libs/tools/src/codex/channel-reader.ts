import type { AgentEvent } from '../agent-event.js';
import { Log, type LogPosition } from '../channel-log.js';
import type { ChannelHost, ChannelProgress } from '../channel.js';
import { input, rolloutRecord, type Input, type RolloutRecord } from './channel-records.js';

/** A prompt reaches its rollout in about 100 ms. If that is not the one we follow, the thread has changed. */
const SAME_THREAD_WAIT_MS = 150;
/** Searches for a new thread's rollout back off between these, since each one walks all of them. */
const SEARCH_GAP_MS = { min: 25, max: 2000 };
/** Compaction or a slow MCP server can hold a prompt back for minutes. After this it is not coming. */
const SEARCH_LIMIT_MS = 600_000;
/** Some file systems round a file's time down to two seconds. */
const FILE_TIME_SLACK_MS = 2000;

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
    return { events: this.events, cursor, wakeAt };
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
      } else if (cursor.steers.includes(record.id)) {
        cursor.steers = cursor.steers.filter((id) => id !== record.id);
        cursor.turn = { phase: 'running' };
        this.events.push({ type: 'submitted', text: record.text });
      }
    }
    return Boolean(input ?? record);
  }

  private send({ id, at, text }: Extract<Input, { kind: 'prompt' }>): void {
    const { cursor } = this;
    cursor.turn = { phase: 'sent', id, at, searchAt: cursor.rollout ? at + SAME_THREAD_WAIT_MS : at };
    cursor.steers = [];
    this.events.push({ type: 'submitted', text });
  }

  private end(event: AgentEvent): void {
    this.cursor.turn = { phase: 'none' };
    this.events.push(event);
  }

  /** Moves to just after the prompt in its rollout, which also skips a resumed thread's history. */
  private locate(sent: Sent): boolean {
    const { cursor, host } = this;
    if (this.skipTo(sent)) return true;
    if (host.now < sent.searchAt) return false;

    const { rollout: position } = cursor;
    const log = this.rollout;
    for (const path of host.search(cursor.sessionsDir, sent.at - FILE_TIME_SLACK_MS, `"${sent.id}"`)) {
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
    const found = this.rollout?.takeThrough((record) => record.kind === 'prompt' && record.id === id);
    if (found?.kind !== 'prompt') return false;
    cursor.turn = { phase: 'running' };
    if (found.thread !== cursor.conversation) this.events.push({ type: 'conversation', id: found.thread });
    cursor.conversation = found.thread;
    return true;
  }

  /** A turn can end, or be overtaken, before codex has recorded its prompt. */
  private moveOnWithout(sent: Sent): boolean {
    const record = this.rollout?.peek();
    const input = this.inputs.peek();
    const age = this.host.now - sent.at;
    if (record?.kind === 'ending' && (!input || record.at < input.at)) {
      this.rollout?.take();
      this.end(record.event);
    } else if (input) {
      this.inputs.take();
      if (input.kind === 'prompt') this.send(input);
      else this.end({ type: 'interrupted' });
    } else if (age > SEARCH_LIMIT_MS) {
      this.cursor.turn = { phase: 'none' };
    } else {
      sent.searchAt = this.host.now + Math.min(Math.max(age / 4, SEARCH_GAP_MS.min), SEARCH_GAP_MS.max);
      return false;
    }
    return true;
  }
}
