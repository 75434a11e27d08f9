import { existsSync } from 'node:fs';
import { ApiError, MusterClient } from '#client';
import {
  loginFile,
  membershipFile,
  musterHome,
  currentPane,
  readState,
  writeState,
  type Login,
  type Membership,
} from '#home';
import { isLoopback } from '#protocol/plain';
import { note } from './output/print.js';

export function checkUrl(url: string): string {
  if (/^https?:$/.test(URL.parse(url)?.protocol ?? '')) return url.replace(/\/+$/, '');
  throw new Error(
    `${url} is not an http or https URL. Give the coordinator's, such as http://127.0.0.1:7420.`,
  );
}

/** MUSTER_URL and MUSTER_TOKEN override the saved login. */
export function connect(): MusterClient {
  const { MUSTER_URL, MUSTER_TOKEN } = process.env;
  if (MUSTER_URL && MUSTER_TOKEN)
    return new MusterClient({ url: checkUrl(MUSTER_URL), token: MUSTER_TOKEN.trim() });

  // An agent acts with its own credential, never with that of the person whose machine it runs on.
  const pane = currentPane();
  const saved = pane ?? readState<Login>(loginFile(musterHome()));
  const url = MUSTER_URL || saved?.url;
  const token = MUSTER_TOKEN?.trim() || saved?.token;
  if (pane && !(url && token))
    throw new Error("This pane's session is over, and a pane never uses the saved login.");
  if (!url || !token)
    throw new Error(
      "You are not logged in. Run `muster up` to start Muster here, or `muster login URL` to use a team's.",
    );
  if (MUSTER_URL && hostOf(MUSTER_URL) !== hostOf(saved?.url ?? '')) {
    throw new Error(
      `The saved login is for ${saved?.url}, and is not sent to another host. Set MUSTER_TOKEN too.`,
    );
  }
  return new MusterClient({ url: checkUrl(url), token });
}

export function hasLogin(): boolean {
  return !!(process.env.MUSTER_TOKEN || currentPane()) || existsSync(loginFile(musterHome()));
}

function hostOf(url: string): string {
  const { protocol, hostname } = new URL(checkUrl(url));
  return isLoopback(hostname) ? 'loopback' : `${protocol}${hostname}`;
}

/** A token is shown only once, so one that a new login displaces is kept. */
export function saveLogin(login: Login): void {
  const file = loginFile(musterHome());
  const earlier = readState<Login>(file);
  if (earlier && earlier.token !== login.token) {
    const kept = file.replace(/\.json$/, '.previous.json');
    writeState(kept, earlier);
    note(`Your earlier login, for ${earlier.url}, is kept in ${kept}.`);
  }
  writeState(file, login);
}

/** The machine that this home's worker joined as. */
export function localMachine(): Membership | null {
  return readState<Membership>(membershipFile(musterHome()));
}

/** Tries this home's machine, whose worker may serve another coordinator or belong to someone else, and then any. */
export async function onThisMachine<T>(attempt: (machineId?: string) => Promise<T>): Promise<T> {
  const local = localMachine();
  try {
    return await attempt(local?.id);
  } catch (error) {
    const isNotOurs =
      error instanceof ApiError && ['E_MACHINE_NOT_FOUND', 'E_FORBIDDEN'].includes(error.problem.code);
    if (local && isNotOurs) return attempt();
    throw error;
  }
}
