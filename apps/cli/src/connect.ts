import { MusterClient } from '#client';
import {
  loginFile,
  membershipFile,
  musterHome,
  PANE_MARKER,
  readState,
  writeState,
  type Login,
  type Membership,
} from '#home';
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
  // An agent must not act with the rights of the person whose machine it runs on.
  const inPane = !!process.env[PANE_MARKER];
  const saved = inPane || (MUSTER_URL && MUSTER_TOKEN) ? null : readState<Login>(loginFile(musterHome()));
  const url = MUSTER_URL || saved?.url;
  const token = MUSTER_TOKEN?.trim() || saved?.token;
  if (url && token) return new MusterClient({ url: checkUrl(url), token });

  if (inPane)
    throw new Error("An agent's pane does not use the saved login. Set MUSTER_URL and MUSTER_TOKEN.");
  throw new Error(
    "You are not logged in. Run `muster up` to start Muster here, or `muster login URL` to use a team's.",
  );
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
