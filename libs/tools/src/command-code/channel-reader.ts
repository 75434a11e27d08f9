import type { AgentEvent } from '../agent-event.js';
import { Log, type LogPosition } from '../channel-log.js';
import { usageEvents } from '../channel-usage.js';
import type { ChannelHost, ChannelProgress } from '../channel.js';
import { modRecord, type ModRecord } from './channel-records.js';

export interface CommandCodeCursor {
  log: LogPosition;
  projectsDir: string;
  conversation?: { id: string; since: number; transcript?: string };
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
    return { events: this.events, cursor };
  }

  private noteRequest({ sessionId: id, messages }: Extract<ModRecord, { type: 'request' }>): void {
    const { cursor } = this;
    if (cursor.turn && id !== cursor.conversation?.id) return;
    for (const { at, text } of messages.filter((prompt) => prompt.at > cursor.promptAt)) {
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
    const { turn } = this.cursor;
    if (!turn) return;
    this.cursor.turn = undefined;
    this.findTranscript();
    if (stopReason === 'run_error') this.events.push({ type: 'failed', message: turn.error ?? 'unknown' });
    else if (stopReason === 'interrupted' || stopReason === 'permission_denied')
      this.events.push({ type: 'interrupted' });
    else this.events.push({ type: 'finished', reply: finalText });
  }

  /** The transcript is first written with the first response, in a folder that no event names. */
  private findTranscript(): void {
    const { conversation, projectsDir } = this.cursor;
    if (!conversation || conversation.transcript) return;
    const { id, since } = conversation;
    const transcript = this.host
      .search(projectsDir, since, `"${id}"`)
      .find((path) => path.endsWith(`/${id}.jsonl`));
    if (!transcript) return;
    conversation.transcript = transcript;
    this.events.push({ type: 'conversation', id, transcript });
  }
}
