/** An opaque name for a caller's terminal. It selects a session through a binding, and authorises nothing. */
export interface TerminalKey {
  key: string;
  /** The variable it came from, or `process` for the ancestor walk. */
  source: string;
  /** `ppid` is never produced, but a stored binding may carry it. */
  kind: 'provider' | 'multiplexer' | 'terminal' | 'process' | 'harness' | 'ppid';
}

export interface KeyTiers {
  provider?: TerminalKey;
  pane?: TerminalKey;
  tab?: TerminalKey;
}

/** Picks by kind, not by position: a harness key comes last, yet outranks the multiplexer's. */
export function keyTiers(keys: readonly TerminalKey[]): KeyTiers {
  const first = (...kinds: TerminalKey['kind'][]): TerminalKey | undefined =>
    keys.find(({ kind }) => kinds.includes(kind));
  return {
    provider: first('provider'),
    pane: first('harness') ?? first('multiplexer'),
    tab: first('terminal', 'process', 'ppid'),
  };
}
