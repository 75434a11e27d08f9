import type { Session } from '#protocol';
import { age } from '#timeline/words';
import { connect } from '../connect.js';
import type { JsonOption } from '../options.js';
import { excerpt } from '../output/layout.js';
import { note } from '../output/print.js';
import { printList } from '../output/print-list.js';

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
  const sessions = await connect().inbox();
  printList(options, sessions, {
    header: ['NAME', 'NEED', 'FOR', 'WHAT', 'OPTIONS'],
    row,
    none: 'Nothing needs you.',
  });
  if (!options.json && sessions.some(({ choice }) => choice))
    note('Read one whole with `muster show -s NAME`, and answer with `muster answer OPTION -s NAME`.');
}
