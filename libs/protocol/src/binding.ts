import { z } from 'zod';
import { Line, Name, SystemText } from './text.js';

export const TerminalKey = z.object({
  key: SystemText.min(1).max(500),
  source: Line,
  kind: z.enum(['provider', 'multiplexer', 'terminal', 'process', 'harness', 'ppid']),
});
export type TerminalKey = z.infer<typeof TerminalKey>;

/** The terminal that a command runs in: its keys by tier. They are unique only within one client. */
export const Terminal = z.strictObject({
  clientId: Line,
  provider: TerminalKey.optional(),
  pane: TerminalKey.optional(),
  tab: TerminalKey.optional(),
});
export type Terminal = z.infer<typeof Terminal>;

export const Bind = z.strictObject({
  terminal: Terminal,
  session: Name.nullable().describe("Null drops the terminal's bindings"),
  started: z.boolean().default(false).describe('This terminal has just started the session'),
  named: Line.optional().describe(
    'The value of MUSTER_SESSION_ID. While that session is active, nothing is bound',
  ),
});
export type Bind = z.infer<typeof Bind>;

export const Bound = z.object({
  keys: z.array(z.string()).describe('The keys that now lead to the session'),
});
export type Bound = z.infer<typeof Bound>;

export const Lookup = z.strictObject({
  terminal: Terminal,
  purpose: z.enum(['read', 'change', 'end']).describe('Only `read` may fall back on the newest session'),
  named: Line.optional().describe('The value of MUSTER_SESSION_ID'),
});
export type Lookup = z.infer<typeof Lookup>;

export const Found = z.object({
  sessionId: z.string(),
  name: z.string(),
  step: z.enum(['pane', 'variable', 'binding', 'adopted', 'only-session', 'newest']),
  unbound: z.boolean(),
});
export type Found = z.infer<typeof Found>;
