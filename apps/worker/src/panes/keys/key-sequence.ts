import { setTimeout as sleep } from 'node:timers/promises';
import { isKeyStep, type KeySequence } from '#tools';
import type { Pane } from '../pane.js';

/**
 * Presses a profile's sequence. The screen can change during a pause, so after each one `isStillSafe` is asked
 * of a fresh look. Returns false when that cut the sequence short.
 */
export async function pressSequence(
  pane: Pane,
  steps: KeySequence,
  isStillSafe: () => boolean,
): Promise<boolean> {
  for (const [at, step] of steps.entries()) {
    await (isKeyStep(step) ? pane.host.sendKey(step.name) : pane.host.sendLiteral(step.text));
    if (!step.delayAfterMs || at === steps.length - 1) continue;
    await sleep(step.delayAfterMs);
    await pane.watcher.look();
    if (!isStillSafe()) return false;
  }
  return true;
}
