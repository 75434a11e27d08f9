import type { AgentEvent } from '../channel/agent-event.js';
import { Log, type LogPosition } from '../channel/log.js';
import { stepEvents } from '../channel/progress.js';
import { nextSearchAt } from '../channel/search.js';
import { usageEvents } from '../channel/usage.js';
import type { ChannelHost, ChannelProgress, PendingCommand } from '../channel/channel.js';
import { chatWithId, chatWithPrompt, hasResumed, isOverdue, typedSince, type Chat } from './channel-chats.js';
import { chatRecord, type ChatRecord, type ToolCall } from './channel-records.js';

/**
 * Nothing marks a response as the last, but its tool calls follow it in the same tick. A response with no
 * text nearly always has some, so it gets longer.
 */
const TOOL_CALLS_LAG_MS = { withText: 150, empty: 1000 };
/** What gemini tells the model in the user's name, in the middle of a turn. */
const NUDGE = /^(Please continue\.$|System: |\[System)/;

interface Turn {
  /** The last response, unless that called a tool. */
  reply?: string;
  /** That response, with how many of its calls have been reported. */
  step?: { id: string; calls: number; pending: PendingCommand[] };
}

export interface GeminiCursor {
  projectsDir: string;
  /** Unknown when the user's own arguments leave the choice of a session to gemini. */
  launchId: string | undefined;
  launchedAt: number;
  /** Its composer shows before the history is loaded, and a prompt that comes then runs without it. */
  isResuming?: boolean;
  chat?: Chat & LogPosition;
  conversation?: string;
  /** The time of the last prompt. Older records are history, or old messages written again. */
  promptAt: number;
  counted?: string;
  turn?: Turn;
}

export class GeminiReader {
  private readonly events: AgentEvent[] = [];
  private wakeAt: number | undefined;

  constructor(
    private readonly cursor: GeminiCursor,
    private readonly host: ChannelHost,
  ) {}

  read(): ChannelProgress<GeminiCursor> {
    const { cursor, host } = this;
    cursor.isResuming &&=
      !cursor.conversation && !hasResumed(host, cursor.projectsDir, cursor.launchId, cursor.launchedAt);
    if (!cursor.conversation) this.findFirstChat();
    do {
      const records = cursor.chat ? new Log(host, cursor.chat, chatRecord).takeAll() : [];
      for (const record of records) if (record && record.at >= cursor.promptAt) this.note(record);
      this.settle();
    } while (!cursor.turn && this.followChange());
    return {
      events: this.events,
      cursor,
      wakeAt: this.wakeAt,
      isStarting: cursor.isResuming,
      pending: cursor.turn?.step?.pending,
    };
  }

  private findFirstChat(): void {
    const { cursor, host } = this;
    if (!cursor.launchId) return;
    const chat = chatWithId(host, cursor.projectsDir, cursor.launchId, cursor.launchedAt);
    if (!chat) this.wakeAt = nextSearchAt(cursor.launchedAt, host.now);
    else if (chat.path !== cursor.chat?.path) cursor.chat = { ...chat, offset: 0 };
  }

  /** After a /clear or a /resume, only the next prompt tells which transcript is this pane's. */
  private followChange(): boolean {
    const { cursor, host } = this;
    if (!cursor.chat || !cursor.launchId) return false;
    for (const typed of typedSince(host, cursor.chat, cursor.launchId, cursor.promptAt)) {
      const chat = host.now >= typed.searchFrom && chatWithPrompt(host, cursor.chat, typed);
      if (chat) {
        cursor.chat = { ...chat, offset: 0 };
        cursor.promptAt = typed.at - 1;
        return true;
      }
      if (!isOverdue(typed, host.now))
        this.wakeAt = Math.max(typed.searchFrom, nextSearchAt(typed.at, host.now));
    }
    return false;
  }

  private note(record: ChatRecord): void {
    const { cursor } = this;
    if (record.kind === 'prompt') return this.submit(record);
    if (!cursor.turn) return;
    switch (record.kind) {
      case 'response':
        if (record.usage && record.id !== cursor.counted) {
          cursor.counted = record.id;
          this.events.push(...usageEvents(record.usage));
        }
        cursor.turn.reply = record.calls.length > 0 ? undefined : record.text;
        this.noteCalls(cursor.turn, record);
        break;
      case 'cancelled':
        if (!this.finish()) this.end({ type: 'interrupted' });
        break;
      case 'error':
        if (!this.finish()) this.end({ type: 'failed', message: record.message });
    }
  }

  private noteCalls(turn: Turn, { id, text, calls }: Extract<ChatRecord, { kind: 'response' }>): void {
    const told = turn.step?.id === id ? turn.step.calls : 0;
    const names = calls.slice(told).map(({ name }) => name);
    this.events.push(...stepEvents(told === 0 ? text : '', names));
    turn.step = { id, calls: Math.max(told, calls.length), pending: calls.flatMap(commandsOf) };
  }

  private submit({ text, at }: Extract<ChatRecord, { kind: 'prompt' }>): void {
    const { cursor } = this;
    if (at === cursor.promptAt || !cursor.chat) return;
    if (cursor.turn && !cursor.turn.reply && NUDGE.test(text)) {
      cursor.turn = {};
      return;
    }
    this.finish();
    const { id, path } = cursor.chat;
    if (id !== cursor.conversation) this.events.push({ type: 'conversation', id, transcript: path });
    cursor.conversation = id;
    cursor.promptAt = at;
    cursor.turn = {};
    this.events.push({ type: 'submitted', text });
  }

  private settle(): void {
    const { turn, chat } = this.cursor;
    if (turn?.reply === undefined || !chat) return;
    const due = this.host.modifiedAt(chat.path) + TOOL_CALLS_LAG_MS[turn.reply ? 'withText' : 'empty'];
    if (this.host.now >= due) this.finish();
    else this.wakeAt = due;
  }

  private finish(): boolean {
    const reply = this.cursor.turn?.reply;
    if (reply !== undefined) this.end({ type: 'finished', reply });
    return reply !== undefined;
  }

  private end(event: AgentEvent): void {
    this.cursor.turn = undefined;
    this.events.push(event);
  }
}

/** A sub-agent's calls are not in this transcript. */
function commandsOf({ name, status, args }: ToolCall): PendingCommand[] {
  if (['success', 'error', 'cancelled'].includes(status)) return [];
  if (name === 'run_shell_command') return [args.command ?? null];
  return name === 'invoke_agent' ? [null] : [];
}
