import type { IncomingHttpHeaders, IncomingMessage } from 'node:http';
import { isLoopback, Refusal } from '#protocol';
import type { CoordinatorConfig } from '../config.js';

/** Keeps web pages out: another site's by `Origin`, and one that points its own name at loopback by `Host`. */
export function checkOrigin(
  { host, origin }: IncomingHttpHeaders,
  config: Pick<CoordinatorConfig, 'host' | 'publicUrl'>,
): void {
  const asked = URL.parse(`http://${host ?? ''}`);
  const known = URL.parse(config.publicUrl ?? '');

  if (
    isLoopback(config.host) &&
    !(asked && (isLoopback(asked.hostname) || asked.hostname === known?.hostname))
  ) {
    throw new Refusal(
      'E_HOST_REFUSED',
      'This coordinator listens on loopback, and does not answer to that Host.',
      'Use 127.0.0.1 or localhost. Behind a proxy, set MUSTER_PUBLIC_URL on the coordinator.',
    );
  }
  if (origin !== undefined && origin !== known?.origin && URL.parse(origin)?.host !== (asked?.host ?? '')) {
    throw new Refusal(
      'E_HOST_REFUSED',
      'Requests from pages on another origin are refused.',
      'Call the API from a server or the CLI.',
    );
  }
}

/** Behind a proxy, the last forwarded address is the one that the proxy itself saw. */
export function addressOf(
  { headers, socket }: IncomingMessage,
  { publicUrl }: Pick<CoordinatorConfig, 'publicUrl'>,
): string {
  const forwarded = publicUrl
    ? String(headers['x-forwarded-for'] ?? '')
        .split(',')
        .at(-1)
        ?.trim()
        .slice(0, 64)
    : undefined;
  return forwarded || (socket.remoteAddress ?? '');
}
