import { newId, type ReplySource, type TurnProgress } from '#protocol';
import { composerHolds, isSamePrompt, readExchange, type AgentEvent, type Profile } from '#tools';
import type { PaneJournal, PaneRecord, Paste } from './pane-journal.js';
import { wordsOf, type View } from './view.js';

/** A submit this soon after our Enter is ours, even where the tool has reworded it. */
const OUR_SUBMIT_MS = 2000;

/**
 * How long an idle screen must last to end a turn. Where the screen is all we have, this only rides out
 * a blink. A channel that opened the turn is trusted far longer to close it.
 */
const QUIET_MS: Record<ReplySource, number> = { screen: 1000, channel: 15_000 };

/** Decides which turn each submit and each reply belongs to, from the tool's channel and its screen. */
export class TurnTracker {
  private enteredAt = -Infinity;
  /** The screen before our paste. An earlier turn may have left the same prompt on it. */
  private wordsBefore: string | undefined;
  /** Our text, when the channel has reported its submit and the screen may not have caught up. */
  private leaving: { text: string; until: number } | undefined;
  private quietSince: number | undefined;

  constructor(
    private readonly record: PaneRecord,
    private readonly profile: Profile,
    private readonly journal: PaneJournal,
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
    return this.record.turn !== null || this.paste?.phase === 'entered' || !!this.leaving;
  }

  /** Whether what the composer shows is no person's draft. */
  ownsComposer(view: View): boolean {
    return !!this.sending || !!this.leaving || this.holdsPaste(view);
  }

  /** Whether the composer shows our own text, and nothing else. */
  holdsPaste({ reading: { composer } }: View): boolean {
    const { paste } = this;
    return (
      !!paste &&
      paste.phase !== 'shown' &&
      !!composer?.text &&
      composerHolds(this.profile, composer, paste.text)
    );
  }

  beginPaste(turnId: string, text: string, view: View): void {
    this.wordsBefore = wordsOf(view);
    this.setPaste({ turnId, text, phase: 'pasting' });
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

  onEvent(event: AgentEvent): void {
    switch (event.type) {
      case 'submitted':
        return this.submitted(event.text);
      case 'finished':
        if (this.record.turn) return this.end({ state: 'done', reply: event.reply, replySource: 'channel' });
        // The agent began this turn by itself, so no prompt gets its reply.
        return this.journal.reportEvent(this.record.sessionId, {
          kind: 'driver',
          event: { type: 'result', text: event.reply },
        });
      case 'failed':
        return this.end({ state: 'failed', reason: event.message });
      case 'interrupted':
        return this.end({ state: 'interrupted', reason: 'it was interrupted, or a permission was refused' });
      case 'conversation':
        return this.journal.reportEvent(this.record.sessionId, {
          kind: 'session-update',
          sessionId: event.id,
        });
    }
  }

  /** Returns the time at which to look again even if nothing is drawn. */
  onScreen(view: View, now: number): number | undefined {
    const { composer } = view.reading;
    if (
      this.leaving &&
      now < this.leaving.until &&
      composer?.text &&
      composerHolds(this.profile, composer, this.leaving.text)
    ) {
      return this.leaving.until;
    }
    this.leaving = undefined;

    const paste = this.sending;
    if (paste?.phase === 'entered' && this.showsSubmit(view, paste)) {
      this.setPaste({ ...paste, phase: 'shown' });
      this.open(paste.turnId, 'screen');
    }

    const { turn } = this.record;
    // With a draft in the composer, some tools show no sign of their work.
    const isQuiet = turn && view.reading.status === 'idle' && view.reading.composer?.text === '';
    this.quietSince = isQuiet ? (this.quietSince ?? now) : undefined;
    if (!turn || this.quietSince === undefined) return undefined;

    const due = this.quietSince + QUIET_MS[turn.provenBy];
    if (now < due) return due;
    const reply = turn.provenBy === 'screen' ? readExchange(this.profile, view.frame)?.reply : undefined;
    if (reply) this.end({ state: 'done', reply, replySource: 'screen' });
    else this.end({ state: 'interrupted', reason: 'the agent went idle without a reply' });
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
    this.doubt(`its delivery was not proved: ${cause}`);
    this.end({ state: how === 'stopped' ? 'interrupted' : 'failed', reason: cause });
  }

  /** Our text has left the composer, and the tool is at work or has added it to the conversation. */
  private showsSubmit(view: View, paste: Paste): boolean {
    const { status, composer } = view.reading;
    if (composer?.text !== '' || status === 'unknown') return false;
    if (status === 'working') return true;
    const exchange = readExchange(this.profile, view.frame);
    if (!exchange?.prompt || !exchange.reply || this.wordsBefore === undefined) return false;
    return wordsOf(view) !== this.wordsBefore && isSamePrompt(exchange.prompt, paste.text);
  }

  private submitted(text: string): void {
    const { paste } = this;
    const followsEnter = performance.now() - this.enteredAt < OUR_SUBMIT_MS;
    if (!paste || !(followsEnter || isSamePrompt(text, paste.text))) {
      const turnId = newId('turn');
      this.journal.spool.push({ type: 'typed', sessionId: this.record.sessionId, turnId, text });
      return this.open(turnId, 'channel');
    }

    this.journal.pastes.delete(this.record.sessionId);
    this.leaving = { text: paste.text, until: performance.now() + OUR_SUBMIT_MS };
    if (paste.phase !== 'shown') this.open(paste.turnId, 'channel');
    else if (this.record.turn?.id === paste.turnId) this.setTurn({ id: paste.turnId, provenBy: 'channel' });
  }

  private open(id: string, provenBy: ReplySource): void {
    // A reply belongs to the last submit before it, so the earlier turn will get none.
    this.end({ state: 'interrupted', reason: 'a later prompt took over' });
    this.setTurn({ id, provenBy });
    this.report(id, { state: 'delivered' });
  }

  private end(progress: TurnProgress): void {
    const { turn } = this.record;
    if (!turn) return;
    this.setTurn(null);
    this.report(turn.id, progress);
  }

  private setTurn(turn: PaneRecord['turn']): void {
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
