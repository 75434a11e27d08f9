import type { Profile } from '../profile/profile.js';
import { usesOf } from './flags.js';

/** The model that these arguments name. With none, the tool uses its default. */
export function modelIn({ modelFlags = [] }: Profile, args: string[]): string | undefined {
  return usesOf(modelFlags, args).at(-1)?.value || undefined;
}

export function sessionLinkOf({ sessionLink }: Profile, id: string | undefined): string | undefined {
  return id ? sessionLink?.replaceAll('{id}', encodeURIComponent(id.toWellFormed())) : undefined;
}
