const MOST_EDITS = 2;

/** Case, width, accents and separators are no difference: `check_retries` is `checkRetries`. */
function lettersOf(name: string): string[] {
  return (
    name
      .normalize('NFKD')
      .toLowerCase()
      .match(/[\p{L}\p{N}]/gu) ?? []
  );
}

function editsBetween(from: string[], to: string[]): number {
  if (Math.abs(from.length - to.length) > MOST_EDITS) return Infinity;
  let costs = Array.from({ length: to.length + 1 }, (_, at) => at);
  for (const letter of from) {
    const next = [costs[0]! + 1];
    for (const [at, other] of to.entries())
      next.push(Math.min(next[at]! + 1, costs[at + 1]! + 1, costs[at]! + Number(letter !== other)));
    costs = next;
  }
  return costs.at(-1)!;
}

/** The name that was most likely meant, if any is close. */
export function nearest(written: string, names: string[]): string | undefined {
  const letters = lettersOf(written);
  return names
    .map((name) => ({ name, edits: editsBetween(letters, lettersOf(name)) }))
    .filter(({ edits }) => edits <= Math.min(MOST_EDITS, letters.length / 2))
    .sort((a, b) => a.edits - b.edits)[0]?.name;
}
