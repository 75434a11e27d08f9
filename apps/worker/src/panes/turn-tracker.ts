import { createHash } from 'node:crypto';
import { newId, type ReplySource, type TurnProgress } from '#protocol';
import { isSamePrompt, type AgentEvent } from '#tools';
import type { PaneJournal } from './pane-journal.js';
import type { PasteLedger } from './paste-ledger.js';
import { quietEnding } from './quiet-ending.js';
import type { Readers } from './readers.js';
import type { OpenTurn, PaneRecord, Paste } from './records.js';
import { wordsOf, type View } from './view.js';

/** This soon after our Enter, a tool may report our text with more added, or a command as what it expands to. */
const OUR_SUBMIT_MS = 2000;

const digestOf = (view: View): string => createHash('sha256').update(wordsOf(view)).digest('hex');

export type TurnEvent = Extract<AgentEvent, { type: 'submitted' | 'finished' | 'failed' | 'interrupted' }>;

export function isTurnEvent(event: AgentEvent): event is TurnEvent {
  return ['submitted', 'finished', 'failed', 'interrupted'].includes(event.type);
}

function squeezed(text: string): string {
  return text.replace(/\s+/g, '');
}

function openingOf(prompt: string): string {
  return squeezed(prompt.slice(0, 200)).slice(0, 40);
}

/** Decides which turn each submit and each reply belongs to, from the tool's channel and its screen. */
export class TurnTracker {
  private enteredAt = -Infinity;
  private quiet: { since: number; words: string; stillSince: number } | undefined;
  private seenOfTurn = { work: false, echo: false };
  private wasIdle = false;

  /** With `silentInterrupts`, the tool's channel says nothing when a turn is interrupted. */
  constructor(
    private readonly record: PaneRecord,
    private readonly pastes: PasteLedger,
    private readonly readers: Readers,
    private readonly journal: PaneJournal,
    private readonly silentInterrupts: boolean,
  ) {}

  get isBusy(): boolean {
    return this.record.turn !== null || this.pastes.paste?.phase === 'entered' || !!this.pastes.leavesBy;
  }

  beginPaste(paste: Omit<Paste, 'phase'>, view: View): void {
    // An earlier turn may have left the same prompt on the screen, and a restarted worker must know that too.
    const last = this.readers.exchange(view.frame);
    const before =
      last?.prompt && !isSamePrompt(last.prompt, paste.text)
        ? { screenBefore: null }
        : { screenBefore: digestOf(view), replyBefore: last?.reply };
    this.pastes.set({ ...paste, ...before }, 'pasting');
  }

  /** Must come before each Enter, so that a restarted worker knows that one may have been pressed. */
  beforeEnter(): void {
    const { paste } = this.pastes;
    if (paste?.phase === 'pasting') this.pastes.set(paste, 'entered');
    this.journal.store.commit();
    this.enteredAt = performance.now();
  }

  /** Ends a send that has no proof either way. Its text is remembered, in case proof comes later. */
  doubt(reason: string): void {
    const paste = this.pastes.sending;
    if (!paste) return;
    this.pastes.noteDoubt(paste);
    this.report(paste.turnId, { state: 'unconfirmed', reason });
  }

  /** Must come before the interrupt keys. */
  interrupting(author: string): void {
    const { turn } = this.record;
    if (!turn) return;
    this.setTurn({ ...turn, interruptedBy: author });
    this.pastes.expectBack(turn.id);
  }

  onEvent(event: TurnEvent): void {
    const { turn, sessionId } = this.record;
    if (event.type === 'submitted') this.submitted(event.text);
    else if (event.type === 'failed') this.end({ state: 'failed', reason: event.message });
    else if (event.type === 'interrupted') {
      const reason = turn?.interruptedBy
        ? `interrupted by ${turn.interruptedBy}`
        : 'it was interrupted, or a permission was refused';
      this.end({ state: 'interrupted', reason });
    } else if (turn) this.end({ state: 'done', reply: event.reply, replySource: 'channel' });
    // The agent began this turn by itself, so no prompt gets its reply.
    else
      this.journal.reportEvent(sessionId, { kind: 'driver', event: { type: 'result', text: event.reply } });
  }

  /** Returns the time at which to look again even if nothing is drawn. */
  onScreen(view: View, now: number): number | undefined {
    const { status, composer } = view.reading;
    this.pastes.onScreen(view, now);
    if (this.pastes.leavesBy) return this.pastes.leavesBy;

    this.noticeSubmit(view);
    const { turn } = this.record;
    if (!turn) return undefined;

    this.seenOfTurn.work ||= status === 'working' || status === 'waiting';
    const ending = quietEnding(turn, {
      reading: view.reading,
      isComposerFree: composer?.text === '' || this.pastes.holds(view),
      hasShownWork: this.seenOfTurn.work,
      silentInterrupts: this.silentInterrupts,
      readExchange: () => this.readers.exchange(view.frame),
    });
    if (!ending) return (this.quiet = undefined);

    const words = wordsOf(view);
    if (this.quiet?.words !== words) this.quiet = { since: this.quiet?.since ?? now, words, stillSince: now };
    const { since, stillSince } = this.quiet;
    const endsAt = Math.min(since + ending.afterMs, stillSince + (ending.stillMs ?? Infinity));
    if (now < endsAt) return endsAt;
    this.end(ending.outcome);
    return undefined;
  }

  /** Settles whatever was under way when the agent went. */
  onGone(how: 'stopped' | 'exited' | 'lost', cause: string): void {
    const paste = this.pastes.sending;
    // A lost pane may mean a power cut, and the mark for Enter does not wait for the disk.
    if (paste?.phase === 'pasting' && how !== 'lost') {
      this.pastes.withdraw();
      this.report(paste.turnId, {
        state: how === 'stopped' ? 'cancelled' : 'failed',
        reason: `it was not submitted: ${cause}`,
      });
    }
    // That is what a command such as /exit is for.
    if (how === 'exited' && paste?.phase === 'entered' && paste.command) this.shown(paste);
    if (how === 'exited' && this.record.turn?.command)
      this.end({ state: 'done', reply: '', replySource: 'screen' });
    this.doubt(`its delivery was not proved: ${cause}`);
    this.end({ state: how === 'stopped' ? 'interrupted' : 'failed', reason: cause });
  }

  /** The agent works on, unwatched. */
  letGo(): void {
    this.doubt('Muster let go of the pane before its delivery was proved');
    this.end({
      state: 'interrupted',
      reason: 'Muster let go of the pane before the reply; the agent was not stopped',
    });
  }

  private noticeSubmit(view: View): void {
    const { status } = view.reading;
    const paste = this.pastes.sending;
    if (paste?.phase === 'entered' && this.showsSubmit(view, paste)) this.shown(paste);

    // Where no channel speaks, a person's prompt shows as work that we did not ask for, or as another echo.
    const { turn, cursor } = this.record;
    const isUnasked = status === 'working' && this.wasIdle && !cursor && !turn && !paste;
    if (isUnasked || turn?.opening) {
      const prompt = this.readers.exchange(view.frame)?.prompt;
      const isEcho = !!prompt && openingOf(prompt) === turn?.opening;
      if (prompt && !isEcho && (isUnasked || this.seenOfTurn.echo)) this.unasked(prompt, 'screen');
      else if (!prompt && isUnasked) return;
      this.seenOfTurn.echo ||= isEcho;
    }
    if (status !== 'unknown') this.wasIdle = status === 'idle' && !this.record.turn;
  }

  /** Our text has left the composer, and the tool is at work or has added it to the conversation. */
  private showsSubmit(view: View, paste: Paste): boolean {
    const { status, composer } = view.reading;
    // A command may open a screen of its own, or do nothing that shows.
    if (paste.command) return composer ? composer.text === '' : !view.frame.covered && wordsOf(view) !== '';
    if (composer?.text && status !== 'waiting') return false;
    if (composer && status === 'working') return true;
    if (status === 'unknown' || paste.screenBefore === undefined || digestOf(view) === paste.screenBefore)
      return false;

    const exchange = this.readers.exchange(view.frame);
    const hasGoneOn = !!exchange?.reply || status !== 'idle';
    return !!exchange?.prompt && hasGoneOn && isSamePrompt(exchange.prompt, paste.text);
  }

  private shown(paste: Paste): void {
    this.pastes.set(paste, 'shown');
    this.open({
      id: paste.turnId,
      provenBy: 'screen',
      opening: openingOf(paste.text),
      replyBefore: paste.replyBefore,
      command: paste.command,
    });
  }

  private submitted(text: string): void {
    const { paste } = this.pastes;
    if (!paste || paste.phase === 'left' || !this.isSubmitOf(paste, text))
      return this.unasked(text, 'channel');

    this.pastes.noteSubmitted(paste);
    const { turn } = this.record;
    if (paste.phase !== 'shown') this.open({ id: paste.turnId, provenBy: 'channel' });
    else if (turn?.id === paste.turnId)
      this.setTurn({ id: turn.id, provenBy: 'channel', interruptedBy: turn.interruptedBy });
  }

  private isSubmitOf(paste: Paste, text: string): boolean {
    if (isSamePrompt(text, paste.text)) return true;
    const followsEnter = performance.now() - this.enteredAt < OUR_SUBMIT_MS;
    return followsEnter && (paste.command || squeezed(text).startsWith(squeezed(paste.text)));
  }

  /** A submit that is not the send under way: late proof of an earlier one, or else a person's own. */
  private unasked(text: string, provenBy: ReplySource): void {
    const { turn, sessionId } = this.record;
    const opening = provenBy === 'screen' ? openingOf(text) : undefined;
    // The screen can show a turn, and we can interrupt it, before its channel has spoken.
    if (provenBy === 'channel' && turn?.opening === openingOf(text))
      return this.setTurn({ ...turn, provenBy, opening });

    const doubt = this.pastes.settleDoubt(text);
    const id = doubt?.turnId ?? newId('turn');
    if (!doubt) {
      this.doubt('a person changed the text in the pane, and submitted that');
      this.journal.spool.push({ type: 'typed', sessionId, turnId: id, text });
    }
    this.open({ id, provenBy, opening });
  }

  private open(turn: OpenTurn): void {
    // A reply belongs to the last submit before it, so the earlier turn will get none.
    this.end({ state: 'interrupted', reason: 'a later prompt took over' });
    this.seenOfTurn = { work: false, echo: false };
    this.setTurn(turn);
    this.report(turn.id, { state: 'delivered' });
  }

  private end(progress: TurnProgress): void {
    const { turn } = this.record;
    if (!turn) return;
    // A banner that shows from here on is about this turn, even if it has the same words as the last.
    this.record.limit = null;
    this.setTurn(null);
    this.report(turn.id, progress);
  }

  private setTurn(turn: OpenTurn | null): void {
    this.record.turn = turn;
    this.quiet = undefined;
    this.journal.panes.set(this.record.sessionId, this.record);
  }

  private report(turnId: string, progress: TurnProgress): void {
    this.journal.reportTurn(this.record.sessionId, turnId, progress);
  }
}
