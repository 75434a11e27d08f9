import type { AgentEvent } from '../channel/agent-event.js';
import { Log, type LogPosition } from '../channel/log.js';
import { stepEvents } from '../channel/progress.js';
import { usageEvents } from '../channel/usage.js';
import type { ChannelHost, ChannelProgress, PendingCommand } from '../channel/channel.js';
import {
  busEvent,
  usageOfStep,
  type BusEvent,
  type Message,
  type TextPart,
  type ToolPart,
} from './channel-records.js';

/** What is known of a turn's latest response. */
interface Turn {
  responseId?: string;
  reply: string;
  /** The ids of its tool calls, each of which is announced several times. */
  called?: string[];
  finish?: string;
  error?: AgentEvent;
}

export interface OpencodeCursor {
  log: LogPosition;
  dataDir: string;
  conversation?: string;
  subAgents: string[];
  /** The time of the newest prompt. Older ones come again when they gain a summary, and in a fork. */
  promptAt: number;
  /** A prompt whose text is yet to come. */
  announced?: string;
  /** Responses under way in any session. A fork's copies are complete from the start. */
  responding: string[];
  /** Prompts typed during a turn. Each is reported when it is taken up. */
  queued: { id: string; text: string }[];
  turn?: Turn;
  /** The commands under approval, in any session. */
  asked?: { id: string; session: string; command: PendingCommand }[];
}

export class OpencodeReader {
  private readonly events: AgentEvent[] = [];

  constructor(
    private readonly cursor: OpencodeCursor,
    private readonly host: ChannelHost,
  ) {}

  read(): ChannelProgress<OpencodeCursor> {
    for (const event of new Log(this.host, this.cursor.log, busEvent).takeAll()) this.note(event);
    return {
      events: this.events,
      cursor: this.cursor,
      pending: this.cursor.asked?.map(({ command }) => command),
    };
  }

  private note(event: BusEvent): void {
    const { cursor } = this;
    switch (event.type) {
      case 'session.created':
        cursor.subAgents.push(event.info.id);
        break;
      case 'message.updated':
        if (event.info.role === 'user') this.notePrompt(event.info);
        else this.noteResponse(event.info);
        break;
      case 'message.part.updated':
        if (event.part.type === 'text') this.noteText(event.part);
        else if (event.part.type === 'tool') this.noteCall(event.part);
        else if (cursor.responding.includes(event.part.messageID))
          this.events.push(...usageEvents(usageOfStep(event.part)));
        break;
      case 'session.error': {
        // This ends nothing yet, because after a full context opencode compacts and goes on.
        if (!cursor.turn || event.sessionID !== cursor.conversation) break;
        const { name, data } = event.error;
        cursor.turn.error =
          name === 'MessageAbortedError'
            ? { type: 'interrupted' }
            : { type: 'failed', message: data?.message ?? name };
        break;
      }
      case 'session.status':
        this.events.push({ type: 'notice', message: `Trying again after: ${event.status.message}` });
        break;
      case 'permission.asked':
        (cursor.asked ??= []).push({
          id: event.id,
          session: event.sessionID,
          command: event.metadata.command ?? null,
        });
        break;
      case 'permission.replied':
        cursor.asked = cursor.asked?.filter(({ id }) => id !== event.requestID);
        break;
      case 'session.idle':
        cursor.asked = cursor.asked?.filter(({ session }) => session !== event.sessionID);
        if (event.sessionID === cursor.conversation) this.end();
    }
  }

  private notePrompt({ id, sessionID, time }: Message): void {
    const { cursor } = this;
    if (time.created <= cursor.promptAt || cursor.subAgents.includes(sessionID)) return;
    cursor.promptAt = time.created;
    cursor.announced = id;
  }

  private noteResponse({ id, sessionID, parentID, time, finish }: Message): void {
    const { cursor } = this;
    const isNew = !time.completed && !cursor.responding.includes(id);
    if (isNew) cursor.responding.push(id);
    if (time.completed) cursor.responding = cursor.responding.filter((other) => other !== id);
    if (sessionID !== cursor.conversation) return;

    const taken = cursor.queued.splice(0, cursor.queued.findIndex((prompt) => prompt.id === parentID) + 1);
    if (taken.length > 0 && cursor.turn && isFinal(cursor.turn)) this.end();
    for (const { text } of taken) this.submit(text);
    if (cursor.turn && isNew) cursor.turn = { responseId: id, reply: '' };
    if (cursor.turn?.responseId === id) cursor.turn.finish = finish;
  }

  private noteText({ messageID, sessionID: id, text }: TextPart): void {
    const { cursor } = this;
    if (cursor.turn?.responseId === messageID) {
      cursor.turn.reply += text;
      // Text can be completed after the call that follows it.
      if (cursor.turn.called && text.trim()) this.events.push({ type: 'text', text });
    }
    if (messageID !== cursor.announced) return;
    cursor.announced = undefined;
    if (id !== cursor.conversation) {
      cursor.conversation = id;
      cursor.turn = undefined;
      this.events.push({ type: 'conversation', id, transcript: cursor.dataDir });
    }
    if (cursor.turn) {
      cursor.queued.push({ id: messageID, text });
    } else {
      // Prompts that were queued behind an interrupted turn get no turn of their own.
      cursor.queued = [];
      this.submit(text);
    }
  }

  private noteCall({ messageID, callID, tool }: ToolPart): void {
    const { turn } = this.cursor;
    if (turn?.responseId !== messageID || turn.called?.includes(callID)) return;
    this.events.push(...stepEvents(turn.called ? '' : turn.reply, [tool]));
    (turn.called ??= []).push(callID);
  }

  private submit(text: string): void {
    this.cursor.turn = { reply: '' };
    this.events.push({ type: 'submitted', text });
  }

  private end(): void {
    const { turn } = this.cursor;
    if (!turn) return;
    this.cursor.turn = undefined;
    this.events.push(
      turn.error ?? (isFinal(turn) ? { type: 'finished', reply: turn.reply } : { type: 'interrupted' }),
    );
  }
}

/** A turn that stops at its tool calls had one of them refused. */
function isFinal({ finish }: Turn): boolean {
  return finish !== undefined && finish !== 'tool-calls';
}
