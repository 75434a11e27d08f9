import type { Composer } from '../screen/reading.js';

/** White space, which wrapping rearranges, and marks with no cell of their own, which tools and tmux drop. */
const PROVES_NOTHING = /[\s\p{M}\p{Cf}\p{Default_Ignorable_Code_Point}\ufffd]/gu;

/** tmux counts each part of a compound emoji and a tool counts one, so the tool draws over the later parts. */
const LATER_PART = /\p{Emoji_Modifier}|(?<=\u200d)\p{Extended_Pictographic}/gu;

/** tmux drops characters that are newer than its width tables, and their two cells keep what they held. */
const TOO_NEW = /[\p{Cn}\u{1f6d8}-\u{1f6df}\u{1f7f0}\u{1fa70}-\u{1faff}\u{2ebf0}-\u{3ffff}]/u;

/** Far more than a composer shows before it collapses a paste. It bounds the work on a large one. */
const MAX_COMPARED = 8192;

/** One place on screen. A null character stands for any. */
interface Cell {
  character: string | null;
  optional: boolean;
}

/** Whether the composer spells out the paste. It compares from the end, as a tall text scrolls its start away. */
export function showsText(composer: Composer, pasted: string): boolean {
  const text = comparable(pasted);
  if (text.length > MAX_COMPARED && !composer.scrolled) return false;
  const laterParts = new Set(pasted.match(LATER_PART));
  const cells = Array.from(text.slice(-MAX_COMPARED))
    .flatMap((character) => toCells(character, laterParts))
    .reverse();

  // Optional cells allow several readings at once. Each is the count of cells that it has used.
  let readings = skipOptional(cells, [0]);
  for (const shown of Array.from(comparable(composer.text)).reverse()) {
    const fitting = readings.filter((at) => cells[at] && (cells[at].character ?? shown) === shown);
    if (fitting.length === 0) return false;
    readings = skipOptional(
      cells,
      fitting.map((at) => at + 1),
    );
  }
  return composer.scrolled === true || readings.includes(cells.length);
}

function comparable(text: string): string {
  return text.normalize('NFD').replace(PROVES_NOTHING, '');
}

function toCells(character: string, laterParts: Set<string>): Cell[] {
  if (!TOO_NEW.test(character)) return [{ character, optional: laterParts.has(character) }];
  const stale = { character: null, optional: true };
  return [stale, stale];
}

function skipOptional(cells: Cell[], readings: number[]): number[] {
  const all = new Set(readings);
  for (const at of all) if (cells[at]?.optional) all.add(at + 1);
  return [...all];
}
