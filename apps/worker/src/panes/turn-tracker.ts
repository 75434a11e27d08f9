import { newId, type ReplySource, type TurnProgress } from '#protocol';
import { isSamePrompt, type AgentEvent } from '#tools';
import type { PaneJournal } from './pane-journal.js';
import { quietEnding } from './quiet-ending.js';
import type { Readers } from './readers.js';
import type { OpenTurn, PaneRecord, Paste } from './records.js';
import { wordsOf, type View } from './view.js';

/** A submit this soon after our Enter is ours, even where the tool has reworded it. */
const OUR_SUBMIT_MS = 2000;

export type TurnEvent = Exclude<AgentEvent, { type: 'conversation' | 'usage' }>;

/** Decides which turn each submit and each reply belongs to, from the tool's channel and its screen. */
export class TurnTracker {
  private enteredAt = -Infinity;
  /** The screen before our paste. An earlier turn may have left the same prompt on it. */
  private wordsBefore: string | undefined;
  /** The last paste that was submitted, and until when the screen may lag behind that news. */
  private submittedPaste: (Paste & { leavesBy?: number }) | undefined;
  private quietSince: number | undefined;
  private hasShownWork = false;
  private wasIdle = false;

  /** With `silentInterrupts`, the tool's channel says nothing when a turn is interrupted. */
  constructor(
    private readonly record: PaneRecord,
    private readonly readers: Readers,
    private readonly journal: PaneJournal,
    private readonly silentInterrupts: boolean,
  ) {}

  get paste(): Paste | undefined {
    return this.journal.pastes.get(this.record.sessionId);
  }

  /** The paste whose turn has no outcome yet. */
  get sending(): Paste | undefined {
    const { paste } = this;
    return paste?.phase === 'pasting' || paste?.phase === 'entered' ? paste : undefined;
  }

  get isBusy(): boolean {
    return this.record.turn !== null || this.paste?.phase === 'entered' || !!this.submittedPaste?.leavesBy;
  }

  /** Whether what the composer shows is no person's draft. */
  ownsComposer(view: View): boolean {
    return !!this.sending || !!this.submittedPaste?.leavesBy || this.holdsPaste(view);
  }

  /** Whether the composer shows our own text, and nothing else. */
  holdsPaste({ reading }: View): boolean {
    const { paste } = this;
    return !!paste && paste.phase !== 'shown' && this.readers.holds(reading.composer, paste.text);
  }

  beginPaste(paste: Omit<Paste, 'phase'>, view: View): void {
    this.wordsBefore = wordsOf(view);
    this.setPaste({ ...paste, phase: 'pasting' });
  }

  /** For text that is known not to have reached the agent. */
  withdrawPaste(): void {
    if (this.paste?.phase === 'pasting') this.journal.pastes.delete(this.record.sessionId);
  }

  /** Must come before each Enter, so that a restarted worker knows that one may have been pressed. */
  beforeEnter(): void {
    if (this.paste?.phase === 'pasting') this.setPaste({ ...this.paste, phase: 'entered' });
    this.journal.store.commit();
    this.enteredAt = performance.now();
  }

  /** Ends a send that has no proof either way. Its text is remembered, in case proof comes later. */
  doubt(reason: string): void {
    const paste = this.sending;
    if (!paste) return;
    this.setPaste({ ...paste, phase: 'doubted' });
    this.report(paste.turnId, { state: 'unconfirmed', reason });
  }

  /** Must come before the interrupt keys. */
  interrupting(author: string): void {
    const { turn } = this.record;
    if (!turn) return;
    this.setTurn({ ...turn, interruptedBy: author });
    const paste = [this.paste, this.submittedPaste].find((each) => each?.turnId === turn.id);
    // While the channel may still report the submit, the text has to stay claimable.
    if (paste && (paste.phase !== 'shown' || !this.record.cursor))
      this.setPaste({ ...paste, phase: 'returned' });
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
    const left = this.submittedPaste;
    if (left?.leavesBy && now < left.leavesBy && this.readers.holds(composer, left.text))
      return left.leavesBy;
    if (left) left.leavesBy = undefined;

    this.noticeSubmit(view);
    const { turn } = this.record;
    if (!turn) return undefined;

    this.hasShownWork ||= status === 'working' || status === 'waiting';
    const ending = quietEnding(turn, {
      reading: view.reading,
      isComposerFree: composer?.text === '' || this.holdsPaste(view),
      mayEndUntold: this.silentInterrupts && this.hasShownWork,
    });
    this.quietSince = ending ? (this.quietSince ?? now) : undefined;
    if (!ending) return undefined;
    if (now < this.quietSince! + ending.afterMs) return this.quietSince! + ending.afterMs;
    this.end(ending.outcome(() => this.readers.exchange(view.frame)));
    return undefined;
  }

  /** Settles whatever was under way when the agent went. */
  onGone(how: 'stopped' | 'exited' | 'lost', cause: string): void {
    const paste = this.sending;
    // A lost pane may mean a power cut, and the mark for Enter does not wait for the disk.
    if (paste?.phase === 'pasting' && how !== 'lost') {
      this.withdrawPaste();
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
    const paste = this.sending;
    if (paste?.phase === 'entered' && this.showsSubmit(view, paste)) this.shown(paste);

    // With no channel, a person's prompt shows only as work that we did not ask for.
    if (status === 'working' && this.wasIdle && !this.record.cursor && !this.record.turn && !paste) {
      const prompt = this.readers.exchange(view.frame)?.prompt;
      if (!prompt) return;
      if (this.paste?.phase === 'doubted' && isSamePrompt(prompt, this.paste.text)) this.shown(this.paste);
      else this.typed(prompt, 'screen');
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
    if (status === 'unknown' || this.wordsBefore === undefined || wordsOf(view) === this.wordsBefore)
      return false;

    const exchange = this.readers.exchange(view.frame);
    const hasGoneOn = !!exchange?.reply || status !== 'idle';
    return !!exchange?.prompt && hasGoneOn && isSamePrompt(exchange.prompt, paste.text);
  }

  private shown(paste: Paste): void {
    this.setPaste({ ...paste, phase: 'shown' });
    this.open({ id: paste.turnId, provenBy: 'screen', command: paste.command });
  }

  private submitted(text: string): void {
    const { paste } = this;
    const followsEnter = performance.now() - this.enteredAt < OUR_SUBMIT_MS;
    if (!paste || paste.phase === 'returned' || !(followsEnter || isSamePrompt(text, paste.text))) {
      return this.typed(text, 'channel');
    }

    this.journal.pastes.delete(this.record.sessionId);
    this.submittedPaste = { ...paste, phase: 'entered', leavesBy: performance.now() + OUR_SUBMIT_MS };
    const { turn } = this.record;
    if (paste.phase !== 'shown') this.open({ id: paste.turnId, provenBy: 'channel' });
    else if (turn?.id === paste.turnId) this.setTurn({ ...turn, provenBy: 'channel', command: false });
  }

  private typed(text: string, provenBy: ReplySource): void {
    const turnId = newId('turn');
    this.journal.spool.push({ type: 'typed', sessionId: this.record.sessionId, turnId, text });
    this.open({ id: turnId, provenBy });
  }

  private open(turn: OpenTurn): void {
    // A reply belongs to the last submit before it, so the earlier turn will get none.
    this.end({ state: 'interrupted', reason: 'a later prompt took over' });
    this.hasShownWork = false;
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
    this.quietSince = undefined;
    this.journal.panes.set(this.record.sessionId, this.record);
  }

  private setPaste(paste: Paste): void {
    this.journal.pastes.set(this.record.sessionId, paste);
  }

  private report(turnId: string, progress: TurnProgress): void {
    this.journal.reportTurn(this.record.sessionId, turnId, progress);
  }
}
