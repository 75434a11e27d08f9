import type { Dialog, Page } from 'playwright-core';
import type { PageRequest } from './contract.js';
import { Fault } from './fault.js';
import { dangerIn } from './guards/danger.js';
import type { Passage } from './guards/gate.js';
import { blocked, placeOf } from './guards/origins.js';
import type { Secrets } from './guards/secrets.js';

const MAX_NOTES = 20;

/** What the page does besides: dialogs, popups, downloads, and going where it may not. */
export class Incidents {
  private notes: string[] = [];
  /** Present while a step that acts on the page is running. */
  private action?: { isConfirmed: boolean; fault?: Fault };

  constructor(
    private readonly request: PageRequest,
    private readonly secrets: Secrets,
  ) {}

  watch(page: Page, isOwnBrowser: boolean): void {
    page.context().on('dialog', (dialog) => void this.answer(dialog).catch(() => undefined));
    // A person's browser keeps its own ways with files.
    if (!isOwnBrowser) return;
    page.on('download', (file) => this.note(`The download of ${file.suggestedFilename()} was not saved.`));
    // Listening is what keeps the system's picker from opening.
    page.on('filechooser', () => this.note('The page asked for a file, and got none.'));
  }

  onPassage({ url, where, isBlocked }: Passage): void {
    if (!isBlocked)
      this.note(`A popup opened ${url}. The drive stays on its own page; navigate there to use it.`);
    else if (this.action && where !== 'frame') this.action.fault ??= blocked(url, this.request.origins);
    else this.note(`${placeOf(url)} was kept from opening in a ${where}.`);
  }

  /** Runs an action. What a guard stops in its wake is its failure, and the likely cause of any other. */
  async during<T>(isConfirmed: boolean, act: () => Promise<T>): Promise<T> {
    const action: NonNullable<typeof this.action> = { isConfirmed };
    this.action = action;
    try {
      const result = await act();
      if (action.fault) throw action.fault;
      return result;
    } catch (error) {
      throw action.fault ?? error;
    } finally {
      if (this.action === action) this.action = undefined;
    }
  }

  /** A step that was given up confirms nothing any more. */
  abandon(): void {
    this.action = undefined;
  }

  takeNotes(): string[] {
    return this.notes.splice(0);
  }

  private note(text: string): void {
    if (this.notes.length < MAX_NOTES) this.notes.push(this.secrets.excerpt(text, 500));
  }

  private async answer(dialog: Dialog): Promise<void> {
    const { action } = this;
    const type = dialog.type();
    const said = `The page's ${type} dialog "${this.secrets.excerpt(dialog.message(), 200)}"`;
    const isGuarded = type === 'confirm' && !action?.isConfirmed;
    const word = isGuarded ? dangerIn([dialog.message()], this.request.dangerWords) : undefined;
    // Nothing is agreed to that no action has asked for.
    const accepts = action !== undefined && type !== 'prompt' && !word;
    if (action && word)
      action.fault ??= new Fault(
        'destructive_blocked',
        `${said} looks destructive (${word}), and was dismissed.`,
      );
    else this.note(`${said} was ${accepts ? 'accepted' : 'dismissed'}.`);
    await (accepts ? dialog.accept() : dialog.dismiss());
  }
}
