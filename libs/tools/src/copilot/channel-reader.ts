import type { AgentEvent } from '../channel/agent-event.js';
import { Log, type LogPosition } from '../channel/log.js';
import { stepEvents } from '../channel/progress.js';
import { usageEvents } from '../channel/usage.js';
import type { ChannelHost, ChannelProgress } from '../channel/channel.js';
import { promptHook, sessionRecord, type PromptHook, type SessionRecord } from './channel-records.js';

/** How long a queued prompt waits for the session's file to show the end of the turn before it. */
const EVENTS_LAG_MS = 500;

interface Session extends LogPosition {
  id: string;
  /** Records from before this are history. */
  since: number;
  /** The last record taken, and where to read from in order to find it again. */
  last?: { id: string; at: number; offset: number };
}

export interface CopilotCursor {
  prompts: LogPosition;
  sessionsDir: string;
  session?: Session;
  /** The commands under approval, by the id of each request. */
  asked?: Record<string, string>;
  turn?: { at: number; reply: string; callsTools: boolean; blockedWith?: string };
}

/** Merges this pane's prompts with the events of the session that they go to, in order of time. */
export class CopilotReader {
  private readonly events: AgentEvent[] = [];
  private records: Log<SessionRecord | undefined> | undefined;
  private prompts!: Log<PromptHook>;
  private wakeAt: number | undefined;

  constructor(
    private readonly cursor: CopilotCursor,
    private readonly host: ChannelHost,
  ) {}

  read(): ChannelProgress<CopilotCursor> {
    this.openLogs();
    while (this.step());
    return {
      events: this.events,
      cursor: this.cursor,
      wakeAt: this.wakeAt,
      pending: Object.values(this.cursor.asked ?? {}),
    };
  }

  /** The prompts are read last, so every record in hand has its prompt in hand too. */
  private openLogs(): void {
    const { cursor, host } = this;
    this.records = cursor.session && this.openSession(cursor.session);
    this.prompts = new Log(host, cursor.prompts, promptHook);
  }

  /** A rewind, which is also what an Esc before any output does, cuts the end off the file. */
  private openSession(session: Session): Log<SessionRecord | undefined> {
    const { last } = session;
    session.offset = last?.offset ?? 0;
    const log = new Log(this.host, session, sessionRecord);
    if (!last || log.take()?.id === last.id) return log;

    if (this.cursor.turn && this.cursor.turn.at <= last.at) this.end({ type: 'interrupted' });
    session.since = Math.max(session.since, last.at + 1);
    session.last = undefined;
    return this.openSession(session);
  }

  private step(): boolean {
    const { session } = this.cursor;
    const record = this.records?.peek();
    const prompt = this.prompts.peek();
    if (session && record && (!prompt || record.at <= prompt.timestamp)) {
      session.last = { id: record.id, at: record.at, offset: session.offset };
      this.records?.take();
      if (record.at >= session.since) this.noteRecord(record);
    } else if (!prompt || (!record && this.awaitsEnding(prompt))) {
      return false;
    } else {
      this.prompts.take();
      this.notePrompt(prompt);
    }
    return true;
  }

  private awaitsEnding({ timestamp }: PromptHook): boolean {
    if (!this.cursor.turn || this.host.now >= timestamp + EVENTS_LAG_MS) return false;
    this.wakeAt = timestamp + EVENTS_LAG_MS;
    return true;
  }

  private noteRecord(record: SessionRecord): void {
    const { turn } = this.cursor;
    if (record.kind === 'usage') this.events.push(...usageEvents(record.usage));
    if (record.kind === 'asked') (this.cursor.asked ??= {})[record.request] = record.command;
    if (record.kind === 'answered') delete this.cursor.asked?.[record.request];
    if (!turn || record.at < turn.at) return;
    if (record.kind === 'response') {
      Object.assign(turn, { reply: record.text, callsTools: record.tools.length > 0 });
      this.events.push(...stepEvents(record.text, record.tools));
    } else if (record.kind === 'blocked') turn.blockedWith = record.reason;
    else if (record.kind === 'stopped') this.end({ type: 'finished', reply: turn.reply });
    else if (record.kind === 'ending') this.end(record.event);
  }

  private notePrompt({ sessionId: id, timestamp: at, prompt: text }: PromptHook): void {
    const { cursor } = this;
    if (cursor.turn?.blockedWith && text.includes(cursor.turn.blockedWith)) return;
    if (id !== cursor.session?.id) {
      // A sub-agent's prompt comes under an id of its own.
      if (cursor.turn?.callsTools) return;
      const folder = `${cursor.sessionsDir}/${id}`;
      cursor.session = { id, path: `${folder}/events.jsonl`, offset: 0, since: at };
      this.events.push({ type: 'conversation', id, transcript: folder });
      this.openLogs();
    }
    cursor.turn = { at, reply: '', callsTools: false };
    this.events.push({ type: 'submitted', text });
  }

  private end(event: AgentEvent): void {
    this.cursor.turn = undefined;
    this.events.push(event);
  }
}
