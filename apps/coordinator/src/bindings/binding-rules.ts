import type { Row } from '#db';
import type { Terminal, TerminalKey } from '#protocol';

/** The rows of one terminal's keys that lead to active sessions, by key. */
export type Rows = ReadonlyMap<string, Pick<Row.Binding, 'sessionId' | 'boundByProvider'>>;

/** The tab counts only without a pane, so that sibling panes never share a session. */
function placeKey({ pane, tab }: Terminal): TerminalKey | undefined {
  return [pane, tab].find((key) => key && key.kind !== 'ppid');
}

export function usableKeys(terminal: Terminal): TerminalKey[] {
  return [terminal.provider, placeKey(terminal)].filter((key) => key !== undefined);
}

/** An agent leaves alone a row that a person wrote for another session. */
export function keysToBind(terminal: Terminal, rows: Rows, sessionId: string): TerminalKey[] {
  return usableKeys(terminal).filter((key) => {
    const row = rows.get(key.key);
    const isPersons =
      key !== terminal.provider && row?.boundByProvider === false && row.sessionId !== sessionId;
    return !(terminal.provider && isPersons);
  });
}

export type Match =
  | { step: 'binding' | 'adopted'; sessionId: string }
  /** A person's session, which this agent may adopt unless another agent has it. */
  | { step: 'adoptable'; sessionId: string };

export function matchBinding(terminal: Terminal, rows: Rows): Match | null {
  const own = terminal.provider && rows.get(terminal.provider.key);
  if (own) return { step: own.boundByProvider ? 'binding' : 'adopted', sessionId: own.sessionId };

  const place = rows.get(placeKey(terminal)?.key ?? '');
  if (!place) return null;
  if (!terminal.provider) return { step: 'binding', sessionId: place.sessionId };
  return place.boundByProvider ? null : { step: 'adoptable', sessionId: place.sessionId };
}
