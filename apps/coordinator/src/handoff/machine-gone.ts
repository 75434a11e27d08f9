import type { SessionChange } from '../sessions/session-change.js';
import { endSession } from './closing.js';
import { abandonWatch } from './watch.js';

/** Ends a session, and all that waits for its worker, which an ended session can still have. */
export function machineGone(change: SessionChange, detail: string): void {
  const { run } = change.session;
  if (run.closing?.step === 'handoff') {
    const error = `${detail} during the handoff, so look on the remote for how far that got`;
    change.append({ kind: 'handoff', outcome: 'failed', step: 'push', error });
    run.closing.isHandedOff = true;
  }
  endSession(change, { kind: 'end', ok: false, stopped: true, detail });
  abandonWatch(change, detail);
  if (run.adoption) change.log(`The adoption pass stops, as ${detail}.`);
  Object.assign(run, { closing: undefined, adoption: undefined });
}
