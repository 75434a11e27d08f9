import { Refusal } from '#protocol';
import type { Pane } from '../pane.js';
import { pressSequence } from './key-sequence.js';

/** A tool can ignore the keys just after a prompt, and refusing a dialog may not end its turn. */
const TRIES = 4;
const REACTION_MS = 2000;

/** How long to wait for a send that is under way, since there is nothing to stop before its Enter. */
const SEND_MS = 3000;

/** Stops the turn that is running now. An idle agent gets no key, and nor does a later turn. */
export async function interruptTurn(pane: Pane, author: string): Promise<void> {
  const { tracker, pastes, record } = pane;
  await pane.until(() => !pastes.sending, SEND_MS);
  if (pastes.sending)
    throw new Refusal('E_NOT_NOW', 'The prompt is still being typed.', 'Try again in a moment.');

  const turn = record.turn?.id;
  const isSameTurn = (): boolean => record.turn?.id === turn && !pastes.sending;
  const showsWork = (): boolean => pane.view?.reading.status === 'working';
  // Outside a turn a dialog is the tool's own, such as its trust question, where Escape quits.
  const showsDialog = (): boolean => !!turn && !!pane.view?.reading.dialog;
  const isOver = (): boolean => !isSameTurn() || (!turn && !showsWork());
  if (isOver()) return;

  pane.journal.reportEvent(pane.sessionId, { kind: 'interrupt', author });
  for (let tries = 0; tries < TRIES; tries++) {
    await pane.until(() => isOver() || showsWork() || showsDialog(), REACTION_MS);
    if (isOver() || pane.isGone) return;
    if (!showsWork() && !showsDialog()) continue;

    tracker.interrupting(author);
    if (showsDialog()) await pane.host.sendKey('Escape');
    else await pressSequence(pane, pane.profile.interrupt, () => isSameTurn() && showsWork());
    if (await pane.until(isOver, REACTION_MS)) {
      await pane.until(() => !showsWork() || !!record.turn, REACTION_MS);
      return;
    }
  }
  throw new Refusal(
    'E_CALL_FAILED',
    `The agent did not stop; it is ${pane.state.status}.`,
    'See `muster capture`, or use `muster stop`.',
  );
}
