import type { AgentEvent } from '../channel/agent-event.js';
import { Log, type LogPosition } from '../channel/log.js';
import { stepEvents } from '../channel/progress.js';
import { usageEvents } from '../channel/usage.js';
import type { ChannelHost, ChannelProgress } from '../channel/channel.js';
import {
  hookRecord,
  restRecord,
  submittedText,
  transcriptRecord,
  type HookRecord,
  type RestRecord,
  type TranscriptRecord,
} from './channel-records.js';

/**
 * How long a Stop hook waits for the transcript, which alone shows usage and a prompt that joined the turn. A qwen
 * that has just started can be over a second late. It must stay under the worker's wait for a silent interrupt.
 */
const TRANSCRIPT_LAG_MS = 4000;

export interface QwenCursor {
  hooks: LogPosition;
  rests: LogPosition;
  /** Records from before `since` are a resumed conversation's history. */
  conversation?: LogPosition & { id: string; since: number };
  turn?: { at: number; unrefusedCalls: number; reply?: string; stop?: Stop };
}

/** A Stop hook alone ends nothing, because a hook of the user's may yet block it. */
interface Stop {
  at: number;
  promptId?: string;
  reply: string;
}

/** Merges the hooks, which carry prompts and replies, with the transcript, in order of time. */
export class QwenReader {
  private readonly events: AgentEvent[] = [];
  private transcript: Log<TranscriptRecord> | undefined;
  private hooks!: Log<HookRecord>;
  private rests!: Log<RestRecord>;
  private wakeAt: number | undefined;

  constructor(
    private readonly cursor: QwenCursor,
    private readonly host: ChannelHost,
  ) {}

  read(): ChannelProgress<QwenCursor> {
    const { cursor, host } = this;
    // These are read first, so every hook that came before a rest is in hand.
    this.rests = new Log(host, cursor.rests, restRecord);
    this.openLogs();
    while (this.step());
    return { events: this.events, cursor, wakeAt: this.wakeAt };
  }

  /** The hooks are read last, so every transcript record in hand has its prompt in hand too. */
  private openLogs(): void {
    const { cursor, host } = this;
    this.transcript = cursor.conversation && new Log(host, cursor.conversation, transcriptRecord);
    this.hooks = new Log(host, cursor.hooks, hookRecord);
  }

  private step(): boolean {
    const record = this.transcript?.peek();
    const hook = this.hooks.peek();
    this.finishIfRestedBy(Math.min(record?.at ?? Infinity, hook?.timestamp ?? Infinity));
    if (record && (!hook || record.at <= hook.timestamp)) {
      this.transcript?.take();
      this.noteRecord(record);
    } else if (!hook || (!record && this.awaitsTranscript(hook))) {
      return false;
    } else {
      this.hooks.take();
      this.noteHook(hook);
    }
    return true;
  }

  private awaitsTranscript({
    hook_event_name: name,
    timestamp,
    last_assistant_message: reply,
  }: HookRecord): boolean {
    const { turn } = this.cursor;
    if (name !== 'Stop' || !turn || turn.reply?.trim() === reply.trim()) return false;
    // A busy qwen can take a second to run a hook that it has stamped, and writes the transcript no sooner.
    const deadline = Math.max(timestamp, this.host.modifiedAt(this.cursor.hooks.path)) + TRANSCRIPT_LAG_MS;
    if (this.host.now >= deadline) return false;
    this.wakeAt = deadline;
    return true;
  }

  private noteRecord(record: TranscriptRecord): void {
    const { conversation, turn } = this.cursor;
    if (!conversation || record.at < conversation.since) return;
    if (record.kind === 'usage') {
      this.events.push(...usageEvents(record.usage));
      return;
    }
    if (!turn || record.at < turn.at) return;
    switch (record.kind) {
      case 'steered':
        if (turn.reply !== undefined) this.end({ type: 'finished', reply: turn.reply });
        this.submit(record.text, record.at);
        break;
      case 'response':
        turn.unrefusedCalls = record.tools.length;
        turn.reply = record.tools.length === 0 ? record.text : undefined;
        this.events.push(...stepEvents(record.text, record.tools));
        break;
      case 'refused':
        // The turn goes on while any call of the same response has a result to send.
        turn.unrefusedCalls -= 1;
        if (turn.unrefusedCalls === 0) this.end({ type: 'interrupted' });
    }
  }

  private noteHook(hook: HookRecord): void {
    if (hook.session_id !== this.cursor.conversation?.id && !this.enterConversation(hook)) return;
    const text = submittedText(hook);
    const { turn } = this.cursor;
    if (turn?.stop && hook.hook_event_name === 'UserPromptSubmit') {
      // A hook that blocks a stop sends its reason under the id of the same prompt.
      if (!text && hook.prompt_id === turn.stop.promptId) turn.stop = undefined;
      else this.end({ type: 'finished', reply: turn.stop.reply });
    }
    if (text) {
      this.submit(text, hook.timestamp);
    } else if (turn && hook.hook_event_name === 'Stop') {
      turn.stop = { at: hook.timestamp, promptId: hook.prompt_id, reply: hook.last_assistant_message };
    } else if (hook.hook_event_name === 'StopFailure') {
      this.end({ type: 'failed', message: hook.error_details ?? hook.error });
    }
  }

  private enterConversation({ session_id: id, transcript_path: path, timestamp }: HookRecord): boolean {
    const { cursor } = this;
    // A qwen that one of the agent's commands or Stop hooks starts inherits our hooks.
    if (cursor.turn?.unrefusedCalls || cursor.turn?.stop) return false;
    cursor.conversation = { id, path, offset: 0, since: timestamp };
    cursor.turn = undefined;
    this.events.push({ type: 'conversation', id, transcript: path });
    this.openLogs();
    return true;
  }

  private finishIfRestedBy(time: number): void {
    const stop = this.cursor.turn?.stop;
    if (!stop) return;
    const rests = this.rests.takeThrough(({ timestamp }) => timestamp >= stop.at && timestamp <= time);
    if (rests.length > 0) this.end({ type: 'finished', reply: stop.reply });
  }

  private submit(text: string, at: number): void {
    this.cursor.turn = { at, unrefusedCalls: 0 };
    this.events.push({ type: 'submitted', text });
  }

  private end(event: AgentEvent): void {
    if (this.cursor.turn) this.events.push(event);
    this.cursor.turn = undefined;
  }
}
