import type { ProcessEntry } from '../index.js';

export const STARTED = 'Sat Jan 2 10:00:00 2027';

/**
 * Lookups over a made-up chain: the parent first, as pid 100, then 101 and so on up to pid 1.
 * A leading `?` makes that command line unreadable.
 */
export function processTree(...commandLines: string[]) {
  const lookupProcess = (pid: number): ProcessEntry | null => {
    const line = commandLines[pid - 100];
    if (line === undefined) return null;
    const command = line.split(' ')[0]!.replace(/^.*\/|^[?-]/, '');
    return { pid, ppid: pid - 99 === commandLines.length ? 1 : pid + 1, startedAt: STARTED, command };
  };
  const lookupArgs = (pid: number) => {
    const line = commandLines[pid - 100];
    return line === undefined || line.startsWith('?') ? null : line;
  };
  return { ppid: 100, lookupProcess, lookupArgs };
}
