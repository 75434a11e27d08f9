import { constants } from 'node:os';
import { setTimeout as delay } from 'node:timers/promises';
import type { PaneExit } from '../types.js';

/** A process closes its terminal a moment before it can be reaped; a large one takes longest. */
const REAP_WAITS_MS = [1, 4, 15, 40, 140];

export const EXIT_FORMAT = '#{pane_dead},#{pane_dead_status},#{pane_dead_signal}';

export function parseExit(field: string): PaneExit | null {
  const [dead, code, signal] = field.split(',');
  if (dead !== '1') return null;
  return { code: code ? Number(code) : null, signal: signal ? signalNumber(signal) : null };
}

/** tmux prints a number on Linux, and a name such as `term` on macOS. */
export function signalNumber(text: string): number | null {
  if (/^\d+$/.test(text)) return Number(text);
  const numbers: Partial<Record<string, number>> = { ...constants.signals };
  return numbers[`SIG${text.toUpperCase()}`] ?? null;
}

/**
 * Reads until every dead pane in the result has its code or signal. A tmux built with utempter loses a
 * SIGCHLD that arrives while it closes a terminal, and then does not reap the process until it gets another.
 */
export async function readWithExits<T>(
  serverPid: number,
  read: () => Promise<T>,
  exitsOf: (result: T) => (PaneExit | null)[],
): Promise<T> {
  let result = await read();
  for (const wait of REAP_WAITS_MS) {
    if (!exitsOf(result).some((exit) => exit?.code === null && exit.signal === null)) break;
    promptToReap(serverPid);
    await delay(wait);
    result = await read();
  }
  return result;
}

function promptToReap(serverPid: number): void {
  try {
    process.kill(serverPid, 'SIGCHLD');
  } catch {
    // The server has gone, which the next read reports.
  }
}
