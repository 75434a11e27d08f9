import { regex } from '../pattern.js';
import type { Profile } from '../profile.js';
import type { Composer } from '../reading.js';

/** Characters with no cell of their own. Tools and tmux drop some of them, so they prove nothing. */
const NO_CELL = /[\p{M}\p{Cf}]/gu;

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

/** Takes the rows off the end of the paste one by one. A row may end at a space, a newline or mid-word. */
function showsText(composer: Composer, pasted: string): boolean {
  let rest = comparable(pasted);
  for (const row of composer.text.split('\n').map(comparable).reverse()) {
    if (!rest.endsWith(row)) return false;
    rest = rest.slice(0, rest.length - row.length).trimEnd();
  }
  return rest === '' || composer.full === true;
}

function comparable(text: string): string {
  return text.normalize('NFD').replace(NO_CELL, '').replace(/\s+/g, ' ').trim();
}
