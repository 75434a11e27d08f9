import { resolveAncestor, type Ancestor } from './ancestor.js';
import type { LookupArgs, LookupProcess } from './ps.js';
import { envKeys, readVariable } from './sources.js';
import type { TerminalKey } from './terminal-key.js';

/** Each defaults to the live process. */
export interface ResolveOptions {
  env?: NodeJS.ProcessEnv;
  ppid?: number;
  lookupProcess?: LookupProcess;
  lookupArgs?: LookupArgs;
}

const liveWalks = new Map<string, Ancestor | null>();

/** The keys of the calling terminal, possibly none. Choose among them with `keyTiers`. */
export function resolveTerminalKeys(options: ResolveOptions = {}): TerminalKey[] {
  const env = options.env ?? process.env;
  const keys = envKeys(env);
  if (keys.some(({ kind }) => kind === 'provider')) return keys;

  const agentId = readVariable(env, 'MUSTER_AGENT_ID');
  const anchor = findAnchor(options, agentId);
  if (!anchor) return keys;

  const life = `${anchor.entry.pid}@${anchor.entry.startedAt}`;
  if (anchor.type === 'shell' && !agentId) {
    return keys.length > 0 ? keys : [{ key: `proc:${life}`, source: 'process', kind: 'process' }];
  }
  // Two agents under one login or CI step share every variable, and this key keeps them apart.
  const agent = agentId ? `#agent=${agentId}` : '';
  const terminal = keys[0] ? `|${keys[0].key}` : '';
  return [
    ...keys,
    { key: `harness:${anchor.program}:${life}${agent}${terminal}`, source: 'process', kind: 'harness' },
  ];
}

function findAnchor({ ppid, lookupProcess, lookupArgs }: ResolveOptions, agentId?: string): Ancestor | null {
  const walk = (): Ancestor | null =>
    resolveAncestor(ppid ?? process.ppid, lookupProcess, lookupArgs, agentId);
  if (lookupProcess || lookupArgs) return walk();
  const cacheKey = JSON.stringify([ppid, agentId]);
  if (!liveWalks.has(cacheKey)) liveWalks.set(cacheKey, walk());
  return liveWalks.get(cacheKey) ?? null;
}
