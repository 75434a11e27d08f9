import type {
  Applied,
  DriveTarget,
  Evidence,
  HelloFailure,
  HudState,
  Ignored,
  Step,
  StepOutcome,
} from '#protocol';

export interface BrowserOptions {
  /** The program, where it is not found by itself. */
  browser?: string;
  /** The debugging endpoint of a person's own browser. */
  debugUrl?: string;
  /** How long a page has to answer a step, beyond any wait that the step asks for. 15 s unless given. */
  stepTimeoutMs?: number;
}

export interface PageRequest {
  target: DriveTarget;
  url: string;
  /** Whether `url` was asked for. Otherwise a tab that already shows the app stays where it is. */
  navigates: boolean;
  /** The only origins whose pages may be opened or read. */
  origins: string[];
  hud: HudState;
  goal: string;
  record: boolean;
  /** More words for the destructive-action guard. */
  dangerWords: string[];
  /** Each page that the tab goes to. */
  onUrl(url: string): void;
  /** A person has pressed the HUD's Stop button. */
  onStop(): void;
}

/** What one origin's pages have shown of themselves during a drive. */
export interface Sighting extends Evidence {
  origin: string;
  /** As the page announced them. They make an app's key outlast a change of port. */
  name?: string;
  checkout?: string;
  /** The kinds of gap that this drive has seen to be closed. */
  closedGaps: string[];
}

export interface DrivenPage {
  readonly applied: Omit<Applied, 'mode'>;
  readonly ignored: Ignored[];
  /** The passwords that are blanked in its results. It learns by itself what goes into a password field. */
  readonly secrets: { addPassword(value: string): void; hasPassword(value: string): boolean };
  /** Never throws. `isConfirmed` lifts the destructive-action guard for this one step. */
  run(step: Step, isConfirmed: boolean): Promise<StepOutcome>;
  /** A JPEG in base64, or null when there is none to give. */
  frame(): Promise<string | null>;
  sightings(): { apps: Sighting[]; helloFailure?: HelloFailure };
  /** Cuts short a step that is running. A person's own tab stays open, as it was. */
  close(): Promise<void>;
}

export interface Browsers {
  /** Those that this machine can drive at present. */
  targets(): Promise<DriveTarget[]>;
  /** Throws a `Refusal` that says why there is no page. */
  open(request: PageRequest): Promise<DrivenPage>;
  /** Opens the address in the person's browser, unless a tab there has its origin. */
  wake(url: string): Promise<void>;
}
