import { setTimeout as sleep } from 'node:timers/promises';
import { MODES, Refusal, type Mode, type ModeReading } from '#protocol';
import type { Pane } from '../pane.js';
import { modeOf, type View } from '../view.js';
import { probeInput } from './probe-input.js';

/** How long the tool may take to show the next mode, or to go idle after its last turn. */
const REACTION_MS = 3000;

/** How long a stalled tool may take to read a mode key. */
const STALL_MS = 15_000;

/** Where the mode key would lead from here. */
export function nextMode({ profile, view }: Pane): Mode | undefined {
  const cycle = profile.mode?.cycle ?? [];
  const at = view ? cycle.indexOf(modeOf(profile, view) as Mode) : -1;
  // From a mode that cannot be read, the next could be any of them.
  return at < 0 ? cycle.find((mode) => mode === 'bypass') : cycle[(at + 1) % cycle.length];
}

export function requireAllowed(mode: Mode, allowBypass: boolean): void {
  if (mode !== 'bypass' || allowBypass) return;
  throw new Refusal(
    'E_FORBIDDEN',
    'bypass mode approves everything, and this machine does not allow it.',
    'Its owner can start the worker with --allow-bypass.',
  );
}

/** The cycle can pass through a mode that approves everything, so nothing may be running meanwhile. */
export function isAtRest({ state, tracker }: Pane, { reading }: View): boolean {
  return reading.status === 'idle' && reading.composer?.text === '' && !tracker.isBusy && !state.background;
}

export async function setMode(pane: Pane, target: Mode, author: string): Promise<void> {
  const { id, mode } = pane.profile;
  if (!mode?.cycle.includes(target)) {
    const fix = mode?.cycle.length
      ? `Use one of ${mode.cycle.join(', ')}.`
      : 'Choose a mode with `muster start --mode`.';
    throw new Refusal('E_MODE_UNSUPPORTED', `${id} cannot be switched to ${target} mode.`, fix);
  }
  const view = await pane.until(
    (seen) => isAtRest(pane, seen) || pane.tracker.isBusy || pane.state.draft || !!seen.reading.dialog,
    REACTION_MS,
  );
  if (!view || !isAtRest(pane, view)) {
    const why = pane.state.background
      ? 'work goes on in the background'
      : pane.state.draft
        ? 'the composer holds a draft'
        : `it is ${pane.state.status}`;
    throw new Refusal(
      'E_NOT_NOW',
      `The mode changes only while the agent is idle, and ${why}.`,
      'Try again after `muster wait`.',
    );
  }

  // From here turns are held, by a restarted worker too, until the target is read back.
  pane.amend({ modeTarget: target });
  await pane.journal.store.flush();
  pane.journal.reportEvent(pane.sessionId, { kind: 'mode', mode: target, author });
  const before = modeOf(pane.profile, view);
  const reached = await cycleTo(pane, target);
  if (reached === target) return;

  const isNoLooser =
    reached !== 'unknown' && before !== 'unknown' && MODES.indexOf(reached) <= MODES.indexOf(before);
  if (isNoLooser) pane.amend({ modeTarget: null });
  await pane.watcher.look();
  throw new Refusal(
    'E_CALL_FAILED',
    `The mode reads ${reached}, not ${target}${isNoLooser ? '' : ', so turns are held'}.`,
    'Set a mode again, or attach and set it by hand.',
  );
}

/** Gemini CLI takes a key that follows the last too closely without redrawing, and then shows the wrong mode. */
const KEY_GAP_MS = 150;

/** Presses and reads, for at most one full cycle. Gives the last reading. */
export async function cycleTo(pane: Pane, target: Mode): Promise<ModeReading> {
  const { profile } = pane;
  const { key, cycle } = profile.mode!;
  let view = await pane.until((seen) => isAtRest(pane, seen), REACTION_MS);
  for (let presses = 0; view && presses < cycle.length && modeOf(profile, view) !== target; presses++) {
    const before = modeOf(profile, view);
    await sleep(KEY_GAP_MS);
    if (!(await pane.until((seen) => isAtRest(pane, seen) && modeOf(profile, seen) === before, 0))) break;
    await pane.host.sendKey(key);
    const hasMoved = (seen: View): boolean =>
      isAtRest(pane, seen) && ![before, 'unknown'].includes(modeOf(profile, seen));
    view = await pane.until(hasMoved, REACTION_MS);
    if (view || !pane.view || !isAtRest(pane, pane.view)) continue;
    // A stalled tool still shows the old mode, and acts on the key later. Only an echo proves that it was read.
    if (!(await probeInput(pane, STALL_MS, () => false))) return 'unknown';
    view = await pane.until(hasMoved, REACTION_MS);
  }
  return pane.view ? modeOf(profile, pane.view) : 'unknown';
}
