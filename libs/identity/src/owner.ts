import { executableName, programName } from './command-line.js';
import {
  KNOWN_HARNESSES,
  OWNER_PROCESS_MAX_DEPTH,
  OWNER_PROCESS_SHELLS,
  PPID_CHAIN_LAUNCHERS,
} from './process-lists.js';
import { ancestorLookups, ancestors, type LookupArgs, type LookupProcess, type ProcessEntry } from './ps.js';

/** The process whose life should hold a lock: the nearest that is neither launcher nor shell, else the last read. */
export function resolveOwnerProcess(
  ppid: number = process.ppid,
  lookupProcess?: LookupProcess,
  lookupArgs?: LookupArgs,
): ProcessEntry | null {
  const live = ancestorLookups(ppid);
  // The live command lines say nothing about the pids of an injected table.
  const argsOf = lookupArgs ?? (lookupProcess ? () => null : live.lookupArgs);
  let owner: ProcessEntry | null = null;
  for (owner of ancestors(ppid, lookupProcess ?? live.lookupProcess, OWNER_PROCESS_MAX_DEPTH)) {
    if (!isSkippable(owner.command, argsOf(owner.pid) ?? owner.command)) break;
  }
  return owner;
}

function isSkippable(command: string, args: string): boolean {
  // Gemini CLI, for one, is a `node` process.
  if (KNOWN_HARNESSES.has(programName(args))) return false;
  // Linux names a shell script's process after the script, and only its arguments show the shell.
  return [command, args]
    .map(executableName)
    .some((name) => PPID_CHAIN_LAUNCHERS.has(name) || OWNER_PROCESS_SHELLS.has(name));
}
