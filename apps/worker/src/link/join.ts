import { hostname } from 'node:os';
import { MusterClient } from '#client';
import { membershipFile, readState, writeState, type Membership } from '#home';
import { isLoopback } from '#protocol';
import type { WorkerOptions } from '../config.js';

function checkAddress(url: string, allowHttp: boolean): void {
  const parsed = URL.parse(url);
  if (!parsed || !/^https?:$/.test(parsed.protocol)) {
    throw new Error(
      `${url} is not an http or https URL. Give the coordinator's, such as https://muster.example.com.`,
    );
  }
  if (parsed.protocol === 'http:' && !isLoopback(parsed.hostname) && !allowHttp) {
    throw new Error(
      `${url} is plain HTTP, which would show the machine key and every prompt to the network. ` +
        'Use https, or pass --allow-http on a network that you trust.',
    );
  }
}

/** Joins on the first run. Later runs use the saved machine key, and need no token. */
export async function joinOnce({
  home,
  url: given,
  token,
  name,
  allowHttp,
}: WorkerOptions): Promise<Membership> {
  const saved = readState<Membership>(membershipFile(home));
  const url = given ?? saved?.url;
  if (!url || (!saved && !token)) {
    throw new Error(
      'This machine has not joined a coordinator. Get a token with `muster machines invite`, ' +
        'then run `muster worker --join URL --token TOKEN`.',
    );
  }
  checkAddress(url, allowHttp);
  if (saved && token && url !== saved.url) {
    throw new Error(
      `${home} has already joined ${saved.url}. To join another coordinator, use another MUSTER_HOME. ` +
        'If that one has only moved, leave out --token.',
    );
  }
  if (saved) return { ...saved, url };

  const membership = {
    url,
    ...(await new MusterClient({ url }).join({ token: token!, name, hostname: hostname() })),
  };
  writeState(membershipFile(home), membership);
  return membership;
}
