import { ApiError } from '#client';
import type { Session, StartSessionInput } from '#protocol';
import { api } from './client.js';

/** The last request that is not known to have started, and the name that it went under. */
let last: { request: string; name: string } | undefined;

function nameFor({ tool = 'session' }: StartSessionInput): string {
  const [random] = crypto.getRandomValues(new Uint32Array(1));
  return `${tool.slice(0, 50)}-${random!.toString(16).padStart(8, '0').slice(2)}`;
}

/** Live sessions cannot share a name, so a repeat after a lost answer finds the first one and starts no second. */
export async function startOnce(input: StartSessionInput): Promise<Session> {
  if (input.name) return api.start(input);
  const request = JSON.stringify(input);
  const isRepeat = last?.request === request;
  const name = isRepeat ? last!.name : nameFor(input);
  last = { request, name };
  const session = await api.start({ ...input, name }).catch((error: unknown) => {
    if (isRepeat && error instanceof ApiError && error.problem.code === 'E_NAME_TAKEN')
      return api.session(name);
    throw error;
  });
  last = undefined;
  return session;
}
