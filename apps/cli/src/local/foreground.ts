import { note } from '../output/print.js';
import { progress } from '../output/progress.js';

/** A close that takes longer is stuck. Everything that matters is on disk by then. */
const CLOSE_MS = 20_000;

/**
 * Closes and exits on a signal. A child of `muster up` also goes when its parent does, so that a crashed
 * supervisor leaves no port or lock held.
 */
export function closeOnSignal(close: () => Promise<void>, { withParent } = { withParent: true }): void {
  let closing = false;
  const stop = (): void => {
    if (closing) return;
    closing = true;
    setTimeout(() => process.exit(1), CLOSE_MS);
    close().then(
      () => process.exit(0),
      (error: Error) => {
        note(`muster: ${error.message}`);
        process.exit(1);
      },
    );
  };
  for (const signal of ['SIGINT', 'SIGTERM', 'SIGHUP']) process.on(signal, stop);
  if (!withParent || !process.send) return;
  if (process.connected) process.on('disconnect', stop);
  else stop();
}

/** Names a step of starting up, to the parent process if it listens. */
export function announceStep(step?: string): void {
  if (process.connected) process.send?.({ step });
  else progress(step);
}

/** Tells the parent process, if it listens. */
export function announceReady(ready: object): void {
  if (process.connected) process.send?.({ ready });
}
