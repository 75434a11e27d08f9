import type { SessionStatus } from './session.js';
import type { HoldReason } from './turn.js';

const HOLD_BY_STATUS: Record<SessionStatus, HoldReason | null> = {
  queued: 'no-machine',
  starting: 'starting',
  idle: null,
  working: 'busy',
  waiting: 'dialog',
  limited: 'limited',
  unknown: 'unknown',
  exited: 'unknown',
  lost: 'unknown',
  ended: 'unknown',
};

/**
 * Why a pane takes no prompt now, or null when it does. The coordinator asks before it dispatches and the
 * worker asks again before it types. One rule for both keeps a turn from bouncing between them.
 */
export function paneHold(pane: {
  status: SessionStatus;
  draft: boolean;
  modeTarget: string | null;
}): HoldReason | null {
  return HOLD_BY_STATUS[pane.status] ?? (pane.draft ? 'draft' : pane.modeTarget ? 'mode' : null);
}

export const HOLD_WORDS: Record<HoldReason, string> = {
  offline: 'the machine is offline',
  'no-machine': 'the session is waiting for a machine',
  starting: 'the agent is still starting',
  busy: 'the agent is busy with an earlier turn',
  dialog: 'a dialog is waiting for an answer',
  draft: "the composer holds a person's draft",
  limited: 'the agent has reached a usage limit',
  mode: 'the agent has not yet reached the mode that it was set to',
  unknown: 'the pane shows a screen that no rule knows',
  'not-reading': 'the agent is not reading its input',
};

export const EXPIRED = { state: 'cancelled', reason: 'it expired before it could be typed' } as const;
