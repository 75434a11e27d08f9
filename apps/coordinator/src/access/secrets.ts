import { createHash, randomBytes } from 'node:crypto';

/** The prefix tells a person, and a secret scanner, what they are looking at. */
export function newSecret(kind: 'user' | 'invite' | 'machine' | 'link' | 'cookie' | 'csrf'): string {
  return `muster_${kind}_${randomBytes(24).toString('hex')}`;
}

/** Secrets are random and long, so a fast hash is enough. It is also the form that a Redis ACL takes. */
export function hashSecret(secret: string): string {
  return createHash('sha256').update(secret).digest('hex');
}
