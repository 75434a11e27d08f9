import { join } from 'node:path';
import type { MusterClient } from '#client';
import { currentPane, musterHome, readState, writeState } from '#home';
import type { Found, Lookup, Session, Terminal } from '#protocol';
import { CliError } from './exit.js';
import { note } from './output/print.js';

function clientId(): string {
  const file = join(musterHome(), 'client.json');
  const saved = readState<{ id: string }>(file);
  if (saved) return saved.id;
  writeState(file, { id: crypto.randomUUID() });
  // Read back, so that two first commands at once are likely to agree.
  return clientId();
}

export async function thisTerminal(): Promise<Terminal> {
  const { keyTiers, resolveTerminalKeys } = await import('#identity');
  return { clientId: clientId(), ...keyTiers(resolveTerminalKeys()) };
}

export function namedSession(): string | undefined {
  return process.env.MUSTER_SESSION_ID?.trim() || undefined;
}

/** Makes a session that was just started this terminal's. It runs all the same if that fails, so this does not throw. */
export async function bindStarted(client: MusterClient, { id, name }: Session): Promise<void> {
  // What an agent starts is its child, and moves no binding.
  if (currentPane()) return;
  try {
    await client.bind({ terminal: await thisTerminal(), session: id, started: true, named: namedSession() });
  } catch (error) {
    note(`This terminal could not be bound, so use -s ${name}. ${(error as Error).message}`);
  }
}

export async function lookUpSession(client: MusterClient, purpose: Lookup['purpose']): Promise<Found> {
  const { sessionId } = currentPane() ?? {};
  if (sessionId)
    return { sessionId, name: (await client.session(sessionId)).name, step: 'pane', unbound: false };
  return client.lookup({ terminal: await thisTerminal(), purpose, named: namedSession() });
}

/** The session that a command means: the one given with -s, or else this terminal's. */
export async function pickSession(
  client: MusterClient,
  given: string | undefined,
  purpose: Lookup['purpose'],
): Promise<string> {
  // An empty shell variable must not fall through to some other session.
  if (given !== undefined && /^\.*$/.test(given))
    throw new CliError('usage', '--session needs an id or a name.');
  if (given !== undefined) return given;
  const pane = currentPane();
  if (pane?.sessionId && purpose === 'read') return pane.sessionId;
  if (pane) throw new CliError('usage', "Inside an agent's pane, name the session with --session.");
  const found = await lookUpSession(client, purpose);
  if (found.unbound) note(`This terminal is unbound, so this is your newest session, ${found.name}.`);
  return found.sessionId;
}

export function pickSessions(
  client: MusterClient,
  given: string[] | undefined,
  purpose: Lookup['purpose'],
): Promise<string[]> {
  return Promise.all((given ?? [undefined]).map((session) => pickSession(client, session, purpose)));
}
