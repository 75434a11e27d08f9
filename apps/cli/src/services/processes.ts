import { execFileSync } from 'node:child_process';
import { existsSync, readdirSync, readFileSync, statSync } from 'node:fs';

export interface RunningProcess {
  pid: number;
  uid: number;
  /** The command line, or the title the process gave itself. An unreaped dead process has neither. */
  title: string;
}

/** Slim Linux containers have no `ps`, and macOS has no /proc. */
export function listProcesses(): RunningProcess[] {
  return existsSync('/proc/self/cmdline') ? listFromProc() : listFromPs();
}

function listFromProc(): RunningProcess[] {
  return readdirSync('/proc')
    .filter((entry) => /^\d+$/.test(entry))
    .flatMap((pid) => {
      try {
        const title = readFileSync(`/proc/${pid}/cmdline`, 'utf8').replaceAll('\0', ' ').trim();
        return [{ pid: Number(pid), uid: statSync(`/proc/${pid}`).uid, title }];
      } catch {
        return []; // It exited after the listing.
      }
    });
}

export function listFromPs(): RunningProcess[] {
  const table = execFileSync('ps', ['-A', '-ww', '-o', 'pid=', '-o', 'uid=', '-o', 'args='], {
    encoding: 'utf8',
    maxBuffer: Infinity,
  });
  return [...table.matchAll(/^ *(\d+) +(-?\d+) +(.*)$/gm)].map(([, pid, uid, title = '']) => ({
    pid: Number(pid),
    uid: Number(uid),
    title: title.trim(),
  }));
}

export function signalAll(processes: RunningProcess[], signal: NodeJS.Signals): void {
  for (const { pid } of processes) {
    try {
      process.kill(pid, signal);
    } catch (error) {
      if ((error as NodeJS.ErrnoException).code !== 'ESRCH') throw error;
    }
  }
}
