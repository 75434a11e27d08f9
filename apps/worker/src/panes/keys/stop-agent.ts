import type { CallResult } from '#protocol';
import { PaneDeadError } from '#tmux';
import { signalGroup } from '../../process-group.js';
import type { Pane } from '../pane.js';
import { pressSequence } from './key-sequence.js';

/** A tool reports the end of a turn a moment before its screen is idle. */
const SETTLE_MS = 500;

const SIGNAL_WAIT_MS = 3000;

/** The Enter among the exit keys would approve a dialog or submit a draft. */
function takesExitKeys({ view, tracker, input }: Pane): boolean {
  const isEmpty = view?.reading.status === 'idle' && view.reading.composer?.text === '';
  return isEmpty && !view.frame.inputOff && !tracker.isBusy && input.straySpaces === 0;
}

/** Exit keys where they are safe, else SIGTERM, and then SIGKILL. An adopted agent is only let go of. */
export async function stopAgent(pane: Pane): Promise<CallResult<'pane.stop'>> {
  pane.requestStop();
  if (pane.record.adoption) {
    pane.tracker.letGo();
    return { ok: true };
  }

  const ends = (ms: number): Promise<boolean> => pane.watcher.until(() => pane.isGone, ms);
  const isWindingDown = (): boolean => pane.state.status === 'working' && !pane.tracker.isBusy;
  await pane.watcher.until(() => !isWindingDown(), SETTLE_MS);

  let isGraceful = true;
  if (!pane.isGone && takesExitKeys(pane) && (await pressExitKeys(pane))) {
    isGraceful = await ends(pane.profile.exit.exitWaitMs);
  }
  if (!pane.isGone) {
    await signal(pane, 'SIGTERM');
    if (!(await ends(SIGNAL_WAIT_MS))) {
      isGraceful = false;
      await signal(pane, 'SIGKILL');
      await ends(SIGNAL_WAIT_MS);
    }
  }

  pane.tracker.onGone('stopped', 'the session was ended');
  await pane.host.release();
  return isGraceful ? { ok: true } : { ok: false, reason: 'graceful_exit_timeout' };
}

async function pressExitKeys(pane: Pane): Promise<boolean> {
  const { keys } = pane.profile.exit;
  const typed = keys.flatMap((step) => (step.type === 'literal' ? step.text : [])).join('');
  const holdsOnlyThem = (): boolean => {
    const reading = pane.view?.reading;
    return !!reading?.composer && !reading.dialog && typed.startsWith(reading.composer.text);
  };
  try {
    return await pressSequence(pane, keys, holdsOnlyThem);
  } catch (error) {
    if (error instanceof PaneDeadError) return true;
    throw error;
  }
}

/** The agent leads its own process group, so its helpers get the signal too. */
async function signal(pane: Pane, name: NodeJS.Signals): Promise<void> {
  // While tmux shows the pane alive, its pid cannot have passed to another process.
  await pane.watcher.look();
  if (!pane.isGone && pane.view && pane.host.pid !== null) signalGroup(pane.host.pid, name);
}
