import {
  composerHolds,
  readExchange,
  readPermission,
  readScreen,
  SlowProfile,
  textToPaste,
  UNREAD,
  withinLimit,
  type Composer,
  type Dialog,
  type Exchange,
  type Frame,
  type PendingCommand,
  type PermissionReading,
  type Profile,
  type Reading,
} from '#tools';

/** A profile's readers. One whose pattern is too slow reads nothing, and so its pane gets no keys. */
export class Readers {
  /** Why the last screen could not be read. */
  fault: string | null = null;

  constructor(private readonly profile: Profile) {}

  screen(frame: Frame): Reading {
    this.fault = null;
    return this.orElse(UNREAD, () => readScreen(this.profile, frame));
  }

  holds(composer: Composer | null, text: string): boolean {
    return !!composer?.text && this.orElse(false, () => composerHolds(this.profile, composer, text));
  }

  exchange(frame: Frame): Exchange | null {
    return this.orElse(null, () => readExchange(this.profile, frame));
  }

  permission(dialog: Dialog | null, pending: PendingCommand[]): PermissionReading {
    return dialog ? this.orElse('unknown', () => readPermission(this.profile, dialog, pending)) : 'unknown';
  }

  pasteFor(prompt: string): string {
    return withinLimit(this.profile, () => textToPaste(this.profile, prompt));
  }

  private orElse<T>(nothing: T, read: () => T): T {
    try {
      return withinLimit(this.profile, read);
    } catch (error) {
      if (!(error instanceof SlowProfile)) throw error;
      this.fault = `${error.message} ${error.fix}`;
      return nothing;
    }
  }
}
