import type { Session, StartSessionInput } from '#protocol';
import { api, newKey } from './client.js';

/** The last request that is not known to have started. */
let last: { request: string; key: string } | undefined;

/** A repeat after a lost answer finds the first session, and starts no second. */
export async function startOnce(input: StartSessionInput): Promise<Session> {
  const request = JSON.stringify(input);
  if (last?.request !== request) last = { request, key: newKey() };
  const session = await api.start(input, last.key);
  last = undefined;
  return session;
}
