import { regex } from '../pattern.js';
import type { Profile } from '../profile.js';

/** The prompt, padded where the tool would otherwise take it for a command, a completion or a new line. */
export function textToPaste(profile: Profile, prompt: string): string {
  return profile.guards.reduce(
    (text, { pattern, before = '', after = '' }) =>
      regex(pattern).test(text) ? before + text + after : text,
    prompt,
  );
}
