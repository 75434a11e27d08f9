import { log } from '#log';

/** Runs `work` again and again, never two at once, until the returned function is called. */
export function every(intervalMs: number, what: string, work: () => Promise<unknown>): () => void {
  let running = false;
  let failing = false;
  const timer = setInterval(() => {
    if (running) return;
    running = true;
    work()
      .then(() => (failing = false))
      .catch((err: unknown) => {
        if (!failing) log.error({ err }, `could not ${what}`);
        failing = true;
      })
      .finally(() => (running = false));
  }, intervalMs);
  return () => clearInterval(timer);
}
