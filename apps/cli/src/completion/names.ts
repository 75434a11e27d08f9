import type { MusterClient } from '#client';
import { MAX_PAGE_SIZE } from '#protocol/plain';
import { connect } from '../connect.js';

/** The shell is frozen while it waits, so a coordinator that is slower than this offers nothing. */
const PATIENCE_MS = 1500;

const PAGE = { limit: MAX_PAGE_SIZE };

const LISTS: Record<string, (client: MusterClient) => Promise<{ name: string }[]>> = {
  // Ended ones are still resumed, handed off and removed, but only the latest are worth offering.
  session: async (client) =>
    (await Promise.all([client.sessions(PAGE), client.sessions({ ended: true, limit: 50 })])).flat(),
  machine: (client) => client.machines(PAGE),
  tool: async (client) =>
    (await client.machines(PAGE)).flatMap(({ tools }) => tools.map((name) => ({ name }))),
  project: (client) => client.projects(PAGE),
  user: (client) => client.users(PAGE),
  plan: (client) => client.plans(PAGE),
  webhook: (client) => client.webhooks(PAGE),
};

export async function namesOf(kind: string): Promise<string[]> {
  if (kind === 'mode') return [...(await import('#protocol')).MODES];
  if (kind === 'tag') return (await import('#protocol')).SignalTag.options;
  if (kind === 'browser-tool') return Object.keys((await import('#protocol')).DRIVE_TOOLS);
  if (!LISTS[kind]) return [];
  setTimeout(() => process.exit(), PATIENCE_MS).unref();
  // A name holds nothing that a shell would read as more than a word.
  return (await LISTS[kind](connect()))
    .map(({ name }) => name)
    .filter((name) => !/[^\p{L}\p{M}\p{N}._@-]/u.test(name));
}
