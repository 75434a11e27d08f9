import type { AgentEvent } from '../agent-event.js';
import { Log, type LogPosition } from '../channel-log.js';
import { nextSearchAt } from '../channel-search.js';
import { usageEvents } from '../channel-usage.js';
import type { ChannelHost, ChannelProgress } from '../channel.js';
import { modRecord, type ModRecord } from './channel-records.js';

/** A transcript is first written just after a run ends, unless that had no response. */
const TRANSCRIPT_LAG_MS = 5000;

export interface CommandCodeCursor {
  log: LogPosition;
  projectsDir: string;
  conversation?: { id: string; since: number; ranAt?: number; transcript?: string };
  /** The time of the newest prompt. An interrupted one stays unanswered, so it comes again. */
  promptAt: number;
  turn?: { error?: string };
}

export class CommandCodeReader {
  private readonly events: AgentEvent[] = [];

  constructor(
    private readonly cursor: CommandCodeCursor,
    private readonly host: ChannelHost,
  ) {}

  read(): ChannelProgress<CommandCodeCursor> {
    const { cursor } = this;
    for (const record of new Log(this.host, cursor.log, modRecord).takeAll()) {
      if (record.type === 'request') this.noteRequest(record);
      else if (record.type === 'model_request_end') this.events.push(...usageEvents(record.usage));
      else if (record.type === 'run_end') this.end(record);
      else if (cursor.turn) cursor.turn.error = record.message;
    }
    const wakeAt = this.findTranscript();
    return { events: this.events, cursor, wakeAt };
  }

  private noteRequest({ sessionId: id, messages, reply }: Extract<ModRecord, { type: 'request' }>): void {
    const { cursor } = this;
    if (cursor.turn && id !== cursor.conversation?.id) return;
    const prompts = messages.filter((prompt) => prompt.at > cursor.promptAt);
    if (cursor.turn && prompts.length > 0 && reply !== undefined)
      this.events.push({ type: 'finished', reply });
    for (const { at, text } of prompts) {
      if (id !== cursor.conversation?.id) {
        cursor.conversation = { id, since: at };
        this.events.push({ type: 'conversation', id });
      }
      cursor.promptAt = at;
      cursor.turn = {};
      this.events.push({ type: 'submitted', text });
    }
  }

  private end({ stopReason, finalText }: Extract<ModRecord, { type: 'run_end' }>): void {
    const { turn, conversation } = this.cursor;
    if (!turn || !conversation) return;
    this.cursor.turn = undefined;
    conversation.ranAt = this.host.now;
    if (stopReason === 'run_error') this.events.push({ type: 'failed', message: turn.error ?? 'unknown' });
    else if (stopReason === 'interrupted' || stopReason === 'permission_denied')
      this.events.push({ type: 'interrupted' });
    else this.events.push({ type: 'finished', reply: finalText });
  }

  /** No event names the transcript's folder. Returns when to search again. */
  private findTranscript(): number | undefined {
    const { cursor, host } = this;
    const { conversation } = cursor;
    if (!conversation?.ranAt || conversation.transcript) return undefined;
    const { id, since, ranAt } = conversation;
    const transcript = host
      .search(cursor.projectsDir, since, `"${id}"`)
      .find((path) => path.endsWith(`/${id}.jsonl`));
    if (!transcript) return host.now < ranAt + TRANSCRIPT_LAG_MS ? nextSearchAt(ranAt, host.now) : undefined;
    conversation.transcript = transcript;
    this.events.push({ type: 'conversation', id, transcript });
    return undefined;
  }
}
