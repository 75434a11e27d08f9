export { resolveAncestor, type Ancestor } from './ancestor.js';
export { isCommandStringShell, programName } from './command-line.js';
export { resolveTerminalKeys, type ResolveOptions } from './keys.js';
export { resolveOwnerProcess } from './owner.js';
export {
  ANCESTOR_WRAPPERS,
  INIT_PROCESSES,
  KNOWN_HARNESSES,
  OWNER_PROCESS_MAX_DEPTH,
  OWNER_PROCESS_SHELLS,
  PPID_CHAIN_LAUNCHERS,
  PPID_CHAIN_MAX_DEPTH,
} from './process-lists.js';
export {
  PS_STABLE_ENV,
  readProcessArgs,
  readProcessEntry,
  type LookupArgs,
  type LookupProcess,
  type ProcessEntry,
} from './ps.js';
export { TERMINAL_KEY_SOURCES, withoutTerminalIdentity, type TerminalKeySource } from './sources.js';
export { keyTiers, type KeyTiers, type TerminalKey } from './terminal-key.js';
