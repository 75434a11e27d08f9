import { isCommandStringShell, programName } from './command-line.js';
import {
  ANCESTOR_WRAPPERS,
  INIT_PROCESSES,
  KNOWN_HARNESSES,
  OWNER_PROCESS_SHELLS,
  PPID_CHAIN_MAX_DEPTH,
} from './process-lists.js';
import { ancestorLookups, ancestors, type LookupArgs, type LookupProcess, type ProcessEntry } from './ps.js';

export interface Ancestor {
  entry: ProcessEntry;
  program: string;
  type: 'shell' | 'harness' | 'host';
}

/**
 * The nearest ancestor that stands for one caller across many commands. The parent alone will not do,
 * because agents run each tool call in a new `bash -c`. The lookups default to the live processes.
 */
export function resolveAncestor(
  ppid: number,
  lookupProcess?: LookupProcess,
  lookupArgs?: LookupArgs,
  agentId?: string,
): Ancestor | null {
  const live = ancestorLookups(ppid);
  for (const entry of ancestors(ppid, lookupProcess ?? live.lookupProcess, PPID_CHAIN_MAX_DEPTH)) {
    const args = (lookupArgs ?? live.lookupArgs)(entry.pid);
    const program = programName(args || entry.command);
    if (INIT_PROCESSES.has(program)) return null;
    if (ANCESTOR_WRAPPERS.has(program)) continue;
    if (OWNER_PROCESS_SHELLS.has(program)) {
      // Without its arguments, a throwaway shell looks like a lasting one.
      if (!args) return null;
      if (isCommandStringShell(args)) continue;
      return { entry, program, type: 'shell' };
    }
    if (KNOWN_HARNESSES.has(program)) return { entry, program, type: 'harness' };
    // Any other program may host several agents, which only an agent id tells apart.
    return agentId ? { entry, program, type: 'host' } : null;
  }
  return null;
}
