import { regex } from '../pattern.js';
import type { Profile } from '../profile.js';
import type { Composer } from '../reading.js';
import { showsText } from './shows-text.js';

/** True only when the composer shows this paste, all of it and nothing else. */
export function composerHolds(profile: Profile, composer: Composer, pasted: string): boolean {
  if (composer.text === '') return false;
  return isPlaceholderFor(profile, composer.text.trim(), pasted) || showsText(composer, pasted);
}

function isPlaceholderFor({ composer }: Profile, shown: string, pasted: string): boolean {
  const { pattern, counts } = composer.pastePlaceholder;
  const match = regex(pattern).exec(shown);
  if (match?.[0] !== shown) return false;
  const size = counts === 'newlines' ? pasted.split('\n').length - 1 : Array.from(pasted).length;
  return Number(match.groups?.count ?? 0) === size;
}
