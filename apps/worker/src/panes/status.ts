import stripAnsi from 'strip-ansi';
import { BLANK_PANE, type Mode, type PaneState } from '#protocol';
import type { PermissionReading, Profile, Reading } from '#tools';
import { choiceFor } from './dialog-choice.js';

/** A redraw can be caught half done. Only a screen that stays strange is called unknown. */
export const UNKNOWN_AFTER_MS = 1000;

/** A tool can stop half way through a redraw for a good while, when it has just been given a prompt. */
const UNKNOWN_IN_SEND_MS = 5000;

/** A draft that has just gone may have been submitted, and the tool takes a moment to show that. */
const DRAFT_LINGERS_MS = 1000;

export const STARTING: PaneState = { status: 'starting', ...BLANK_PANE };

/** What one look at a live pane found. Times are milliseconds on one clock. */
export interface Facts {
  now: number;
  reading: Reading;
  /** The command that the dialog on the screen asks to run. */
  permission?: PermissionReading;
  /** A prompt has been submitted and has not ended, whatever the screen shows. */
  turnIsOpen: boolean;
  /** What the composer holds, if anything, is text that we put there. */
  composerIsOurs: boolean;
  /** When a tool that has drawn nothing known stops counting as `starting`. */
  startsBy: number;
  /** Its channel says that it is not ready for a prompt. That holds only for a while, in case it is broken. */
  toolIsStarting: boolean;
  /** No other answer runs meanwhile, so the choice can stay as it was. */
  isAnswering: boolean;
  profile: Pick<Profile, 'startupMs' | 'settleMs'>;
  modeTarget: Mode | null;
  /** When the usage limit on the screen ends, in epoch milliseconds. */
  resetsAt: number | null;
  /** What to show a person when no rule knows the screen. */
  strange(): Pick<PaneState, 'screen' | 'detail'>;
}

/** The state, and what must be carried from one look to the next. */
export interface Status {
  state: PaneState;
  unknownSince?: number;
  /** Set from a start-up dialog until the first composer that lasts. The tool may restart itself in between. */
  inStartUp?: boolean;
  settlingSince?: number;
  draftGoneAt?: number;
  /** The height of the composer when it is really empty. */
  emptyRows?: number;
  /** When the state changes by itself if nothing is drawn. */
  changesAt?: number;
}

export function nextStatus(before: Status, facts: Facts): Status {
  const { composer } = facts.reading;
  const rows =
    composer?.text === '' && facts.reading.status === 'idle' ? composer.drawn.split('\n').length : undefined;
  const emptyRows = Math.min(before.emptyRows ?? Infinity, rows ?? Infinity);
  // A draft of nothing but new lines shows only in the box's height. A hint that wraps has letters.
  const hasBlankLines = rows !== undefined && rows > emptyRows && !/\p{L}/u.test(stripAnsi(composer!.drawn));
  return { ...statusFrom(before, facts, !!composer?.text || hasBlankLines), emptyRows };
}

function statusFrom(before: Status, facts: Facts, hasText: boolean): Status {
  const { now, reading } = facts;
  const isStarting = before.state.status === 'starting' || !!before.inStartUp;
  if (isStarting && reading.status === 'idle') {
    const settlingSince = before.settlingSince ?? now;
    const { startupMs, settleMs = 0 } = facts.profile;
    const changesAt = settlingSince + (facts.toolIsStarting ? startupMs / 4 : settleMs);
    if (now < changesAt)
      return { state: { ...STARTING, modeTarget: facts.modeTarget }, settlingSince, changesAt };
  }
  if (before.inStartUp && reading.status === 'unknown') {
    const unknownSince = before.unknownSince ?? now;
    const isBlink = before.state.choice && now < unknownSince + UNKNOWN_AFTER_MS;
    const changesAt = unknownSince + (isBlink ? UNKNOWN_AFTER_MS : facts.profile.startupMs / 4);
    if (now < changesAt)
      return { state: isBlink ? before.state : STARTING, inStartUp: true, unknownSince, changesAt };
    return statusFrom({ state: { ...STARTING, status: 'idle' }, unknownSince }, facts, hasText);
  }
  if (reading.status === 'unknown') {
    const unknownSince = before.unknownSince ?? now;
    const changesAt =
      before.state.status === 'starting'
        ? facts.startsBy
        : unknownSince + (facts.composerIsOurs ? UNKNOWN_IN_SEND_MS : UNKNOWN_AFTER_MS);
    if (now < changesAt) return { ...before, settlingSince: undefined, unknownSince, changesAt };
    // Its first picture is kept, or a screen that animates would be reported without end.
    if (before.state.status === 'unknown') return { state: before.state, unknownSince };
    const { draft, modeTarget } = before.state;
    return { state: { ...STARTING, ...facts.strange(), status: 'unknown', draft, modeTarget }, unknownSince };
  }

  const isLimited = reading.status === 'limited';
  // A dialog can hide the composer, and a draft with it.
  const showsDraft = reading.composer ? hasText && !facts.composerIsOurs : before.state.draft;
  const draftGoneAt = before.state.draft && !showsDraft ? (before.draftGoneAt ?? now) : undefined;
  const lingers = draftGoneAt !== undefined && !facts.turnIsOpen && now < draftGoneAt + DRAFT_LINGERS_MS;

  return {
    state: {
      status: reading.status === 'idle' && facts.turnIsOpen ? 'working' : reading.status,
      detail: isLimited ? reading.limit : null,
      resetsAt: isLimited && facts.resetsAt ? new Date(facts.resetsAt).toISOString() : null,
      screen: null,
      modeTarget: facts.modeTarget,
      mode: reading.mode,
      draft: showsDraft || lingers,
      background: reading.background,
      choice:
        (facts.isAnswering && reading.dialog && before.state.choice) ||
        choiceFor(reading.dialog, facts.permission ?? 'unknown', before.state.choice),
    },
    inStartUp: isStarting && reading.status === 'waiting',
    ...(lingers ? { draftGoneAt, changesAt: draftGoneAt + DRAFT_LINGERS_MS } : {}),
  };
}
