import { isSamePrompt } from '#tools';
import type { PaneJournal } from './pane-journal.js';
import type { Readers } from './readers.js';
import type { Doubt, Paste } from './records.js';
import type { View } from './view.js';

/** How long the screen may lag behind the tool's channel, and a prompt may take to come back after an interrupt. */
const LAG_MS = 2000;

const MOST_DOUBTS = 3;

/** Knows which text in one pane is ours: the paste under way, what it may have left behind, and past doubts. */
export class PasteLedger {
  /** The last paste that the channel reported as submitted, and until when the composer may still show it. */
  private submitted: (Paste & { leavesBy?: number }) | undefined;
  /** Until when text that was left may yet appear in the composer. */
  private appearsBy = 0;

  constructor(
    private readonly sessionId: string,
    private readonly readers: Readers,
    private readonly journal: PaneJournal,
  ) {}

  get paste(): Paste | undefined {
    return this.journal.pastes.get(this.sessionId);
  }

  /** The paste whose turn has no outcome yet. */
  get sending(): Paste | undefined {
    const { paste } = this;
    return paste?.phase === 'pasting' || paste?.phase === 'entered' ? paste : undefined;
  }

  /** While this is set, the screen has not caught up with a submit. */
  get leavesBy(): number | undefined {
    return this.submitted?.leavesBy;
  }

  /** Whether the composer shows our own text, and nothing else. */
  holds({ reading }: View): boolean {
    const { paste } = this;
    return !!paste && paste.phase !== 'shown' && this.readers.holds(reading.composer, paste.text);
  }

  /** Whether what the composer shows is no person's draft. */
  ownsComposer(view: View): boolean {
    return !!this.sending || !!this.leavesBy || this.holds(view);
  }

  set(paste: Omit<Paste, 'phase'>, phase: Paste['phase']): void {
    this.journal.pastes.set(this.sessionId, { ...paste, phase });
  }

  /** For text that is known not to have reached the agent. */
  withdraw(): void {
    if (this.paste?.phase === 'pasting') this.journal.pastes.delete(this.sessionId);
  }

  noteSubmitted(paste: Paste): void {
    this.journal.pastes.delete(this.sessionId);
    this.submitted = { ...paste, leavesBy: performance.now() + LAG_MS };
  }

  /** Some tools put the prompt of an interrupted turn back in the composer. */
  expectBack(turnId: string): void {
    const paste = [this.paste, this.submitted].find((each) => each?.turnId === turnId);
    if (paste) this.set({ turnId, text: paste.text, command: paste.command }, 'left');
    this.appearsBy = performance.now() + 2 * LAG_MS;
  }

  noteDoubt(paste: Paste): void {
    const { turnId, text } = paste;
    this.set(paste, 'left');
    this.journal.doubts.set(
      this.sessionId,
      [...(this.journal.doubts.get(this.sessionId) ?? []), { turnId, text }].slice(-MOST_DOUBTS),
    );
  }

  /** Takes out the doubt that this submit settles. */
  settleDoubt(text: string): Doubt | undefined {
    const doubts = this.journal.doubts.get(this.sessionId) ?? [];
    const settled = doubts.findLast((doubt) => isSamePrompt(text, doubt.text));
    if (settled)
      this.journal.doubts.set(
        this.sessionId,
        doubts.filter((doubt) => doubt !== settled),
      );
    return settled;
  }

  /** Text that has once left the composer is not ours when it, or a paste that looks like it, comes back. */
  onScreen(view: View, now: number): void {
    const { composer } = view.reading;
    const { submitted, paste } = this;
    if (submitted?.leavesBy && !(now < submitted.leavesBy && this.readers.holds(composer, submitted.text))) {
      submitted.leavesBy = undefined;
    }
    if (paste?.phase !== 'left' || !composer) return;
    if (this.holds(view)) this.appearsBy = 0;
    else if (now > this.appearsBy && view.reading.status !== 'unknown')
      this.journal.pastes.delete(this.sessionId);
  }
}
