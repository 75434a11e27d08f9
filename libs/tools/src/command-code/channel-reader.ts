import type { AgentEvent } from '../channel/agent-event.js';
import { Log, type LogPosition } from '../channel/log.js';
import { stepEvents } from '../channel/progress.js';
import { nextSearchAt } from '../channel/search.js';
import { usageEvents } from '../channel/usage.js';
import type { ChannelHost, ChannelProgress, PendingCommand } from '../channel/channel.js';
import { modRecord, type ModRecord } from './channel-records.js';

/** A transcript is first written just after a run ends, unless that had no response. */
const TRANSCRIPT_LAG_MS = 5000;

/** A launch that resumes may set up a new session first. If no other follows, there was nothing to resume. */
const RESUME_LAG_MS = 10_000;

export interface CommandCodeCursor {
  log: LogPosition;
  projectsDir: string;
  /** Until its session is set up, a prompt gets a makeshift one that has no history and asks about nothing. */
  starting?: { resumes: boolean; until?: number };
  conversation?: { id: string; since: number; ranAt?: number; transcript?: string };
  /** The time of the newest prompt. An interrupted one stays unanswered, so it comes again. */
  promptAt: number;
  /** No event tells of a dialog, so `pending` holds all the commands of the latest response. */
  turn?: { error?: string; pending?: PendingCommand[] };
  /** How many are running. Their commands are not in the log. */
  subAgents?: number;
}

export class CommandCodeReader {
  private readonly events: AgentEvent[] = [];

  constructor(
    private readonly cursor: CommandCodeCursor,
    private readonly host: ChannelHost,
  ) {}

  read(): ChannelProgress<CommandCodeCursor> {
    const { cursor } = this;
    for (const record of new Log(this.host, cursor.log, modRecord).takeAll()) this.note(record);
    if (this.host.now >= (cursor.starting?.until ?? Infinity)) cursor.starting = undefined;
    const wakeAt = this.findTranscript() ?? cursor.starting?.until;
    return {
      events: this.events,
      cursor,
      wakeAt,
      isStarting: !!cursor.starting,
      pending: cursor.subAgents ? [null] : cursor.turn?.pending,
    };
  }

  private note(record: ModRecord): void {
    const { cursor } = this;
    switch (record.type) {
      case 'session_start':
        if (cursor.starting?.resumes && record.source !== 'resume')
          cursor.starting.until = record.at + RESUME_LAG_MS;
        else cursor.starting = undefined;
        break;
      case 'request':
        return this.noteRequest(record);
      case 'model_request_end':
        this.events.push(...usageEvents(record.usage));
        break;
      case 'message_end':
        return this.noteCalls(record);
      case 'subagent_start':
      case 'subagent_stop':
        cursor.subAgents = Math.max(0, (cursor.subAgents ?? 0) + (record.type === 'subagent_start' ? 1 : -1));
        break;
      case 'api_retry':
        this.events.push({ type: 'notice', message: `Trying again after: ${record.message}` });
        break;
      case 'run_error':
        if (cursor.turn) cursor.turn.error = record.message;
        break;
      case 'run_end':
        this.end(record);
    }
  }

  private noteCalls({ text, calls }: Extract<ModRecord, { type: 'message_end' }>): void {
    const { turn } = this.cursor;
    if (!turn) return;
    this.events.push(
      ...stepEvents(
        text,
        calls.map(({ name }) => name),
      ),
    );
    // With a list of arguments beside it, `command` is not the whole of what runs.
    turn.pending = calls
      .filter(({ name, command }) => name === 'shell_command' || command !== undefined)
      .map(({ command, args = [] }) =>
        typeof command === 'string' && Array.isArray(args) && args.length === 0 ? command : null,
      );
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
    else if (stopReason === 'max_turns')
      this.events.push({
        type: 'failed',
        message: 'Command Code reached its limit of steps for one prompt.',
      });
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
