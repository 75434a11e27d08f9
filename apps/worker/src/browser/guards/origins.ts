import { Fault } from '../fault.js';

/** The scheme counts as well as the origin, which a blob: address borrows. */
export function isAllowed(url: string, origins: string[]): boolean {
  const parsed = URL.parse(url);
  if (!parsed || !/^https?:$/.test(parsed.protocol)) return false;
  return origins.includes(parsed.origin) && !parsed.username && !parsed.password;
}

/** Names no more than the origin, since the rest is none of the drive's business. */
export function placeOf(url: string): string {
  const parsed = URL.parse(url);
  if (!parsed) return 'That address';
  if (parsed.username || parsed.password) return 'An address with credentials';
  return /^https?:$/.test(parsed.protocol) ? parsed.origin : `A ${parsed.protocol} address`;
}

export function blocked(url: string, origins: string[]): Fault {
  return new Fault(
    'url_blocked',
    `${placeOf(url)} may not be opened. This drive may open ${origins.join(', ')}.`,
  );
}
