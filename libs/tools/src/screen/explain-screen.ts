import type { Profile } from '../profile/profile.js';
import type { Frame, Reading } from './reading.js';
import { readLiveness } from './read-liveness.js';
import { readScreen } from './read-screen.js';
import { hasStrayPrompt } from './stray-prompt.js';

/** Reads a saved screen, or a pane with a shell behind it, where no process says whether the tool still runs. */
export function explainScreen(
  profile: Profile,
  frame: Frame,
): Omit<Reading, 'status'> & { status: Reading['status'] | 'exited' } {
  const reading = readScreen(profile, frame);
  const liveness = reading.status === 'unknown' ? readLiveness(profile, frame.text) : null;
  const rule =
    liveness?.alive === false ? liveness.reason : hasStrayPrompt(profile, frame) && 'shell-in-last-frame';
  if (!rule) return reading;
  return {
    status: 'exited',
    rule,
    mode: 'unknown',
    composer: null,
    dialog: null,
    background: null,
    limit: null,
  };
}
