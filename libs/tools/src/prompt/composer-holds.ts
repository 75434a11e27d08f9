import { regex } from '../profile/pattern.js';
import type { Profile } from '../profile/profile.js';
import type { Composer } from '../screen/reading.js';
import { showsText } from './shows-text.js';

/** True only when the composer shows this paste, all of it and nothing else. */
export function composerHolds(profile: Profile, composer: Composer, pasted: string): boolean {
  if (composer.text === '') return false;
  if (isPlaceholderFor(profile, composer.text.trim(), pasted)) return true;
  const { rewrites } = profile.composer;
  const kept = (text: string): string => (rewrites ? text.replace(regex(rewrites, 'gu'), '') : text);
  const shown = kept(composer.text);
  // With nothing left to compare, a scrolled composer would pass for the end of any paste.
  return showsText(
    { ...composer, text: shown, scrolled: composer.scrolled && shown.trim() !== '' },
    kept(pasted),
  );
}

function isPlaceholderFor({ composer }: Profile, shown: string, pasted: string): boolean {
  if (!composer.pastePlaceholder) return false;
  const { pattern, counts } = composer.pastePlaceholder;
  const match = regex(pattern).exec(shown);
  if (match?.[0] !== shown) return false;

  const { count = 0, units, kilobytes } = match.groups ?? {};
  if (units) return Number(units) === pasted.length;
  if (kilobytes) return Math.abs(Number(kilobytes) - new TextEncoder().encode(pasted).length / 1024) < 0.1;
  const size = Number(count);
  if (counts === 'characters') return size === Array.from(pasted).length;
  if (counts === 'newlines') return size === linesOf(pasted) - 1;
  // Tools differ in which of the blank lines at either end they count.
  return size >= linesOf(pasted.trim()) && size <= linesOf(pasted);
}

function linesOf(text: string): number {
  return text.split('\n').length;
}
