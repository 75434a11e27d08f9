import { z } from 'zod';

const PREFIXES = {
  session: 's',
  turn: 't',
  machine: 'm',
  call: 'c',
  choice: 'd',
  drive: 'v',
  user: 'u',
  worker: 'w',
  notification: 'n',
  webhook: 'h',
  subscription: 'p',
};
type IdKind = keyof typeof PREFIXES;

/** Ids are safe as they are in a URL, a file name, a tmux name, a Redis key and an ACL pattern. */
export function newId(kind: IdKind): string {
  return `${PREFIXES[kind]}-${Buffer.from(crypto.getRandomValues(new Uint8Array(8))).toString('hex')}`;
}

export function idOf(kind: IdKind): z.ZodString {
  return z.string().regex(new RegExp(`^${PREFIXES[kind]}-[0-9a-f]{16}$`), `must be the id of a ${kind}`);
}
