import { setTimeout as sleep } from 'node:timers/promises';

/** Servers announce neither readiness nor their exit to a stranger, so we look; this often adds no felt delay. */
const RETRY_MS = 10;

/** Whether `condition` came true within `timeoutMs`. */
export async function until(
  condition: () => boolean | Promise<boolean>,
  timeoutMs: number,
): Promise<boolean> {
  const deadline = performance.now() + timeoutMs;
  while (!(await condition())) {
    if (performance.now() >= deadline) return false;
    await sleep(RETRY_MS);
  }
  return true;
}
