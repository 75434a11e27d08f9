import { paneHold, type HoldReason } from '#protocol';
import type { Pane } from '../pane.js';
import { UNKNOWN_AFTER_MS } from '../status.js';
import { pressSequence } from './key-sequence.js';
import { eraseSpaces, probeInput } from './probe-input.js';

/** After this the turn goes back to the queue, where it shows why, and comes again. */
const NOT_READING_MS = 5000;
const STILL_NOT_READING_MS = 60_000;

const CLEAR_ECHO_MS = 2000;

/** Takes a fresh look, and says why a prompt may not be pasted now. A half-drawn frame is waited out. */
export async function currentHold(pane: Pane): Promise<HoldReason | null> {
  const view = await pane.until(
    ({ reading }) => reading.status !== 'unknown' || paneHold(pane.state) !== null,
    2 * UNKNOWN_AFTER_MS,
  );
  if (!view) return 'unknown';
  return paneHold(pane.state) ?? (view.frame.inputOff ? 'not-reading' : null);
}

/** Makes sure of an idle, empty composer in a tool that reads its input, or says what is in the way. */
export async function readyComposer(pane: Pane, isWithdrawn: () => boolean): Promise<HoldReason | null> {
  const { input } = pane;
  const hold = await currentHold(pane);
  // tmux does not announce that a pane takes input again, so this wait ends by the clock.
  if (hold === 'not-reading')
    await pane.until(({ frame }) => !frame.inputOff || isWithdrawn(), NOT_READING_MS);
  if (hold) return hold;

  // A tool can draw its composer before it reads, and would then lose the prompt or only get the end of it.
  // And one that is frozen would keep the keys that clear its composer, for whatever it does next.
  const hasLeftover = (): boolean => !!pane.view?.reading.composer?.text;
  if (!input.proven || hasLeftover()) {
    const isReading = await probeInput(
      pane,
      input.isDeaf ? STILL_NOT_READING_MS : NOT_READING_MS,
      isWithdrawn,
    );
    const since = await currentHold(pane);
    if (since || !isReading) return since ?? 'not-reading';
  } else if (input.straySpaces > 0 && pane.view) {
    await eraseSpaces(pane, pane.view);
  }

  // Text that is no draft is what an earlier turn of ours left behind.
  const isLeftover = (): boolean => !!pane.view && pane.pastes.holds(pane.view);
  if (!hasLeftover() || !isLeftover()) return null;
  await pressSequence(pane, pane.profile.composer.clear, isLeftover);
  if (!(await pane.until(({ reading }) => reading.composer?.text === '', CLEAR_ECHO_MS)))
    return 'not-reading';
  return currentHold(pane);
}
