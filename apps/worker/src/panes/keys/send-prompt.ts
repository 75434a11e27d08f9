import { setTimeout as sleep } from 'node:timers/promises';
import { log } from '#log';
import { EXPIRED, Refusal, type CallArgs, type HoldReason } from '#protocol';
import type { Pane } from '../pane.js';
import type { Paste } from '../records.js';
import type { View } from '../view.js';
import { probeInput } from './probe-input.js';
import { currentHold, readyComposer } from './ready-composer.js';

/** The longest that a paste may take to show, and again, that a submit may take to be proved. */
const PROOF_MS = 30_000;

/** A paste that has not shown by now may have been thrown away. A probe tells that from a slow tool. */
const PASTE_ECHO_MS = 2000;

/** A tool that throws away this many pastes in a row is not going to take one. */
const MOST_DROPPED_PASTES = 3;

/** The waits before Enter is pressed again, for a tool that ignores it just after a paste. */
const ENTER_WAITS_MS = [700, 1000, 2000, 4000];

/** Between the Enters of a tool that needs more than one. */
const ENTER_PAUSE_MS = 200;

/**
 * Types a prompt at most once. Returns why nothing was typed, or null when the turn has had its outcome
 * reported. Throws only before the first key. A send that a crash cut short carries on from the evidence.
 */
export async function sendPrompt(
  pane: Pane,
  { turnId, text: prompt, command }: CallArgs<'pane.send'>,
  hasExpired: () => boolean,
): Promise<HoldReason | null> {
  const isSettled = (): boolean => pane.journal.stateOf(turnId) !== undefined;
  const isResumed = pane.pastes.sending?.turnId === turnId;
  if (!isResumed) {
    // The space closes the tool's menu of commands, where Enter would pick the highlighted one instead.
    const text = command ? `${prompt.trimEnd()} ` : pane.readers.pasteFor(prompt);
    const hold = await beginSend(pane, { turnId, text, command }, () => {
      if (!isSettled() && hasExpired()) pane.journal.reportTurn(pane.sessionId, turnId, EXPIRED);
      return isSettled();
    });
    if (isSettled()) return null;
    if (pane.isGone)
      throw new Refusal('E_NO_AGENT', `The agent is gone (${pane.state.detail}).`, 'Start a new session.');
    if (hold) return hold;
  }

  try {
    const paste = pane.pastes.sending;
    if (paste && !isResumed) await pane.host.paste(paste.text);
    const shown = paste?.phase === 'pasting' ? await awaitEcho(pane, isSettled, isResumed) : undefined;
    if (shown === 'dropped') return dropped(pane, turnId);
    if (shown !== null) await submit(pane, shown, isSettled);
  } catch (err) {
    log.warn({ err, session: pane.sessionId, turn: turnId }, 'a send was cut short');
    await pane.watcher.look();
  }

  if (isSettled()) return null;
  if (pane.stopping && pane.pastes.sending?.phase === 'pasting') {
    pane.pastes.withdraw();
    return 'unknown';
  }
  giveUp(pane);
  await pane.watcher.look();
  return null;
}

async function beginSend(
  pane: Pane,
  paste: Omit<Paste, 'phase'>,
  isSettled: () => boolean,
): Promise<HoldReason | null> {
  pane.tracker.doubt('a later turn came before its delivery was proved');
  const hold = await readyComposer(pane, isSettled);
  if (hold || isSettled() || !pane.view) return hold ?? 'unknown';

  // An unanswered probe was typed behind some earlier text.
  pane.input.probedFrom = undefined;
  pane.tracker.beginPaste(paste, pane.view);
  let isClear = false;
  try {
    pane.journal.store.requireRoom();
    await pane.journal.store.flush();
    // The disk takes a while, and the last look must be the last thing before the paste.
    isClear = (await currentHold(pane)) === null && pane.view?.reading.composer?.text === '';
  } finally {
    if (!isClear) pane.pastes.withdraw();
  }
  return isClear ? null : ((await currentHold(pane)) ?? 'busy');
}

function isReadyForEnter(pane: Pane, view: View): boolean {
  const { status } = view.reading;
  // A command can bring up hints that no rule knows, under a composer that is plainly there.
  return (
    (status === 'idle' || (status === 'unknown' && !!pane.pastes.sending?.command)) && pane.pastes.holds(view)
  );
}

/** The look that shows our text alone in an idle composer. `dropped` is proof that the tool never got it. */
async function awaitEcho(
  pane: Pane,
  isSettled: () => boolean,
  isResumed: boolean,
): Promise<View | 'dropped' | null> {
  const isShown = (view: View): boolean => isSettled() || isReadyForEnter(pane, view);
  const isBlank = (view: View | null): boolean =>
    view?.reading.status === 'idle' && view.reading.composer?.text === '';
  const deadline = performance.now() + PROOF_MS;
  const left = (): number => deadline - performance.now();

  // An earlier worker's paste has had the whole restart to show in.
  let view = await pane.until(isShown, isResumed ? 0 : PASTE_ECHO_MS);
  // A dialog that opened just then may have swallowed the paste, which only shows once it has closed.
  view ??= await pane.until((seen) => isShown(seen) || isBlank(seen), left());
  if (view && !isShown(view)) {
    const isReading = await probeInput(pane, left(), isSettled);
    // A tool may read a large paste at once and still take a while to show it.
    view = await pane.until(isShown, isReading ? PASTE_ECHO_MS : left());
    if (!view && isReading && isBlank(pane.view) && !pane.stopping) return 'dropped';
  }

  const { enterGapMs } = pane.profile.composer;
  if (!view || enterGapMs === 0) return view;
  await sleep(enterGapMs);
  return pane.until(isShown, left());
}

function dropped(pane: Pane, turnId: string): HoldReason | null {
  pane.pastes.withdraw();
  if (++pane.input.droppedPastes < MOST_DROPPED_PASTES) return 'not-reading';
  pane.input.droppedPastes = 0;
  pane.journal.reportTurn(pane.sessionId, turnId, {
    state: 'failed',
    reason: 'it was not submitted: the agent throws away pasted text',
  });
  return null;
}

/** Presses Enter and waits for proof. With no `shown`, an earlier worker may already have pressed it. */
async function submit(pane: Pane, shown: View | undefined, isSettled: () => boolean): Promise<void> {
  const deadline = performance.now() + PROOF_MS;
  const left = (): number => deadline - performance.now();
  const pressEnter = async (view: View | null): Promise<void> => {
    if (!view || isSettled() || !isReadyForEnter(pane, view)) return;
    pane.tracker.beforeEnter();
    await pane.host.sendKey('Enter');
  };

  pane.input.droppedPastes = 0;
  await pressEnter(shown ?? null);
  for (let more = shown ? pane.profile.composer.submitEnterCount - 1 : 0; more > 0; more--) {
    await sleep(ENTER_PAUSE_MS);
    await pressEnter(await pane.until(() => true, 0));
  }

  for (const wait of ENTER_WAITS_MS) {
    if ((await pane.until(isSettled, wait)) || left() <= 0) return;
    if (!(await pane.until((view) => isSettled() || isReadyForEnter(pane, view), left()))) return;
    // A frozen tool also keeps showing our text, and a second Enter would wait there for its next dialog.
    if (await probeInput(pane, left(), isSettled)) await pressEnter(await pane.until(() => true, 0));
  }
  // A command that is still there after all that is one the tool does not know.
  if (!pane.pastes.sending?.command) await pane.until(isSettled, left());
}

function giveUp(pane: Pane): void {
  const isStuck = !!pane.view && pane.pastes.holds(pane.view);
  pane.input.proven = false;
  if (pane.pastes.sending?.phase === 'pasting') {
    pane.tracker.doubt('the composer never showed the prompt by itself, so Enter was not pressed');
  } else {
    pane.tracker.doubt(
      isStuck
        ? 'the prompt stayed in the composer after Enter'
        : 'the agent gave no sign of taking the prompt',
    );
  }
}
