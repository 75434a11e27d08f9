import { regex } from '../profile/pattern.js';
import type { Profile } from '../profile/profile.js';

/** The prompt, changed only where the tool would otherwise take it for a command, a completion or a new line. */
export function textToPaste(profile: Profile, prompt: string): string {
  return profile.guards.reduce(
    (text, guard) => text.replace(regex(guard.pattern, 'gu'), guard.replace),
    prompt,
  );
}
