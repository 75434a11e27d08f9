import type { Session } from '#protocol';
import { age } from '#timeline/words';
import { connect } from '../connect.js';
import type { JsonOption } from '../options.js';
import { excerpt, table } from '../output/layout.js';
import { note, printResult } from '../output/print.js';

function row({ name, need, reason, choice, needSince }: Session): string[] {
  const options = choice?.options.map(({ id, label }) => `${id}. ${excerpt(label, 24)}`).join('  ');
  return [
    name,
    need!,
    age(needSince!),
    excerpt(choice ? `${reason} ${choice.body}` : reason!, 80),
    options ?? '',
  ];
}

export default async function inbox(options: JsonOption): Promise<void> {
  const items = await connect().inbox();
  printResult(options, items, (all) => table(['NAME', 'NEED', 'FOR', 'WHAT', 'OPTIONS'], all.map(row)));
  if (items.length === 0 && !options.json) note('Nothing needs you.');
}
