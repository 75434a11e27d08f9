import type { JsonOption } from '../options.js';
import { paint, type Colour } from './colour.js';
import { table } from './layout.js';
import { note, printJson } from './print.js';

export interface Listing<T> {
  header: string[];
  row(item: T): string[];
  /** What to tell a person when there are no items. */
  none?: string;
}

const STATE_COLUMNS = new Set(['STATUS', 'STATE', 'VERDICT']);

const COLOURS: [RegExp, Colour][] = [
  [/^(lost|exited|offline|fail|unconfirmed|no\b|ended \(failed)/, 'red'],
  [/^(waiting|limited|unknown|warn)/, 'yellow'],
  [/^(working|online|ok|yes)/, 'green'],
];

/** A JSON array, or a table in which states have colours. */
export function printList<T>({ json }: JsonOption, items: T[], listing: Listing<T>): void {
  if (json) return printJson(items);
  const { header, none } = listing;
  if (items.length === 0) return none ? note(none) : undefined;
  const style = (cell: string, column: number, row: number): string => {
    const isState = STATE_COLUMNS.has(header[column]!);
    const colour = row === 0 ? 'bold' : isState && COLOURS.find(([words]) => words.test(cell))?.[1];
    return colour ? paint(colour, cell) : cell;
  };
  // `table` has made each cell harmless, and `print` would do the same to the colours.
  process.stdout.write(
    `${table(
      header,
      items.map((item) => listing.row(item)),
      style,
    )}\n`,
  );
}
