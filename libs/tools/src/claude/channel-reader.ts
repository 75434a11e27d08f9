import type { AgentEvent } from '../channel/agent-event.js';
import { Log, parseJson, type LogPosition } from '../channel/log.js';
import { stepEvents } from '../channel/progress.js';
import { NO_USAGE, usageEvents, usageSince } from '../channel/usage.js';
import type { ChannelHost, ChannelProgress } from '../channel/channel.js';
import {
  asTyped,
  hookRecord,
  restingStatus,
  transcriptRecord,
  type HookRecord,
  type TranscriptRecord,
} from './channel-records.js';
import { endingOf, hasStopped, type Turn } from './channel-turn.js';

/** The transcript is written in batches 100 ms apart. This allows for that on a busy machine. */
const TRANSCRIPT_LAG_MS = 500;

export interface ClaudeCursor {
  hooks: LogPosition;
  sessionsDir: string;
  conversation?: string;
  transcript?: LogPosition;
  turn?: Turn;
  previousTurnId?: string;
  /** The transcript has reached a turn of this launch, so what follows is not history. */
  pastHistory?: boolean;
  counted?: Pick<Response, 'id' | 'at' | 'usage'>;
  /** The text of that response so far, until a tool call shows that it is not the reply. */
  said?: string;
}

type Response = Extract<TranscriptRecord, { kind: 'response' }>;
type Opened = Extract<TranscriptRecord, { kind: 'opened' }>;

/**
 * Merges three sources, turn by turn. Hooks come first and carry the prompt and the reply. The transcript
 * lags, but shows interrupts, blocked stops and queued prompts. The status file says soonest that a turn
 * is over, and is the only trace of an Esc before any output.
 */
export class ClaudeReader {
  private readonly events: AgentEvent[] = [];
  private wakeAt: number | undefined;
  private transcript: Log<TranscriptRecord | undefined> | undefined;
  private hooks!: Log<HookRecord>;

  constructor(
    private readonly cursor: ClaudeCursor,
    private readonly host: ChannelHost,
  ) {}

  read(): ChannelProgress<ClaudeCursor> {
    const { cursor, host } = this;
    const resting = parseJson(restingStatus, host.text(`${cursor.sessionsDir}/${host.pid}.json`));
    this.openLogs();
    while (this.step());
    if (!this.hooks.peek()) {
      this.settle(resting?.sessionId === cursor.conversation ? resting?.statusUpdatedAt : undefined);
    }
    return { events: this.events, cursor, wakeAt: this.wakeAt };
  }

  /** The hooks are read last, so every transcript record in hand has its hook in hand too. */
  private openLogs(): void {
    const { cursor, host } = this;
    this.transcript = cursor.transcript && new Log(host, cursor.transcript, transcriptRecord);
    this.hooks = new Log(host, cursor.hooks, hookRecord);
  }

  /** Uses up what both logs hold about the current turn before either may start the next one. */
  private step(): boolean {
    const { turn } = this.cursor;
    const record = this.transcript?.peek();
    const hook = this.hooks.peek();
    if (record && (record.kind !== 'opened' || record.id === turn?.id)) {
      this.noteRecord(record);
    } else if (hook?.prompt_id && hook.prompt_id === turn?.id && this.isInConversation(hook)) {
      this.noteHook(hook);
    } else if (record?.kind === 'opened' && !this.hookOpens(record)) {
      this.openFromTranscript(record);
    } else if (!hook || (!record && turn?.queued && this.awaitsTranscript(this.lastHookAt()))) {
      return false;
    } else if (!this.isInConversation(hook)) {
      this.enterConversation(hook);
    } else if (hook.hook_event_name === 'UserPromptSubmit') {
      this.openFromHook(hook);
    } else {
      this.noteHook(hook);
    }
    return true;
  }

  private isInConversation(hook: HookRecord): boolean {
    return hook.transcript_path === this.cursor.transcript?.path;
  }

  private enterConversation({ session_id: id, transcript_path: path }: HookRecord): void {
    const { cursor } = this;
    if (id !== cursor.conversation) {
      this.close();
      cursor.turn = undefined;
      cursor.conversation = id;
      this.events.push({ type: 'conversation', id, transcript: path });
    }
    if (cursor.turn) cursor.turn.inTranscript = false;
    cursor.transcript = { path, offset: 0 };
    cursor.pastHistory = false;
    this.openLogs();
  }

  private hookOpens({ id, queued }: Opened): boolean {
    return (
      !queued &&
      this.hooks.has((hook) => hook.hook_event_name === 'UserPromptSubmit' && hook.prompt_id === id)
    );
  }

  private openFromHook({ prompt_id: id, prompt }: HookRecord): void {
    this.hooks.take();
    const turn = this.begin({ id, inTranscript: false, queued: false });
    // The agent's own notifications arrive as prompts in tags. The transcript tells them from typed ones.
    if (!prompt.startsWith('<')) this.submit(turn, asTyped(prompt));
  }

  private openFromTranscript({ id, prompt, queued }: Opened): void {
    this.transcript?.take();
    const last = this.cursor.turn;
    if (id === this.cursor.previousTurnId) this.cursor.pastHistory = true;
    // Whatever comes before our own turn is history, from a resumed conversation or already reported.
    if (!last?.inTranscript) return;
    // Prompts that were queued together share a turn.
    const joins = queued && last.phase === 'open' && !last.end && last.reply === undefined;
    const turn = joins
      ? Object.assign(last, { id })
      : this.begin({ id, inTranscript: true, queued: last.queued });
    if (queued && prompt !== undefined) this.submit(turn, prompt);
  }

  private noteRecord(record: TranscriptRecord): void {
    this.transcript?.take();
    const { turn } = this.cursor;
    if (record.kind === 'response') return this.noteResponse(record);
    if (turn && record.kind === 'opened') turn.inTranscript = this.cursor.pastHistory = true;
    if (!turn?.inTranscript || turn.phase === 'closed') return;
    switch (record.kind) {
      case 'opened':
        if (turn.phase === 'unprompted' && record.prompt !== undefined) this.submit(turn, record.prompt);
        break;
      case 'steered':
        this.submit(turn, record.prompt);
        break;
      case 'continued':
        turn.stops -= 1;
        break;
      case 'error':
        turn.error = record.message;
        break;
      case 'completed':
      case 'aborted':
        turn.end ??= record.kind;
    }
  }

  private noteResponse({ text, tools, ...response }: Response): void {
    const { counted, pastHistory } = this.cursor;
    // A transcript that has moved is read again from its start.
    if (!pastHistory || (counted && response.at < counted.at)) return;
    const goesOn = counted?.id === response.id;
    const before = goesOn ? counted.usage : NO_USAGE;
    const said = (goesOn ? (this.cursor.said ?? '') : '') + text;
    this.events.push(...usageEvents(usageSince(before, response.usage)), ...stepEvents(said, tools));
    this.cursor.said = tools.length > 0 ? undefined : said;
    this.cursor.counted = response;
  }

  private noteHook(hook: HookRecord): void {
    this.hooks.take();
    const { turn, previousTurnId } = this.cursor;
    // Claude Code does not wait for StopFailure, so it can land after the next turn has begun.
    if (!turn || (hook.prompt_id === previousTurnId && hook.prompt_id !== turn.id)) return;
    if (hook.hook_event_name === 'UserPromptSubmit') turn.queued = true;
    if (turn.phase === 'closed') return;
    if (hook.hook_event_name === 'Stop') {
      turn.stops += 1;
      turn.reply = hook.last_assistant_message;
    } else if (hook.hook_event_name === 'StopFailure') {
      turn.end = 'failed';
      turn.error = hook.last_assistant_message || hook.error;
    }
  }

  /** A Stop hook alone ends nothing, because a hook of the user's may yet block it. */
  private settle(restingSince: number | undefined): void {
    const { turn } = this.cursor;
    if (turn?.phase !== 'open') return;
    if (turn.end) {
      this.close();
    } else if (restingSince !== undefined && restingSince >= this.lastHookAt()) {
      // What the turn has used is in the transcript, and must be told before its end.
      const isCounted = turn.inTranscript && this.cursor.said?.trim() === turn.reply?.trim();
      if ((hasStopped(turn) && !turn.queued && isCounted) || !this.awaitsTranscript(restingSince))
        this.close();
    }
  }

  private lastHookAt(): number {
    const at = this.host.modifiedAt(this.cursor.hooks.path);
    // A file system that keeps whole seconds must not make a hook look older than the rest before it.
    return at % 1000 === 0 ? at + 1000 : at;
  }

  private awaitsTranscript(since: number): boolean {
    const deadline = since + TRANSCRIPT_LAG_MS;
    if (this.host.now >= deadline) return false;
    this.wakeAt = deadline;
    return true;
  }

  private begin(start: Pick<Turn, 'id' | 'inTranscript' | 'queued'>): Turn {
    this.close();
    this.cursor.previousTurnId = this.cursor.turn?.id;
    return (this.cursor.turn = { ...start, phase: 'unprompted', stops: 0 });
  }

  private submit(turn: Turn, text: string): void {
    turn.phase = 'open';
    this.events.push({ type: 'submitted', text });
  }

  private close(): void {
    const { turn } = this.cursor;
    if (turn?.phase !== 'open') return;
    const ending = endingOf(turn);
    if (ending) this.events.push(ending);
    this.cursor.said = undefined;
    this.cursor.turn = { ...turn, phase: 'closed', reply: undefined, error: undefined };
  }
}
