import { allNamed } from '#client';
import { age } from '#timeline/words';
import { connect } from '../connect.js';
import type { JsonOption } from '../options.js';
import { printList } from '../output/print-list.js';

export default async function webhooks(options: JsonOption): Promise<void> {
  const client = connect();
  printList(options, await allNamed((page) => client.webhooks(page)), {
    header: ['NAME', 'ORIGIN', 'FORMAT', 'TYPES', 'LAST', 'RESULT'],
    row: ({ name, origin, format, types, lastAt, lastError }) => [
      name,
      origin,
      format,
      types.map((type) => type.replace('session.', '')).join(','),
      lastAt ? `${age(lastAt)} ago` : 'never',
      lastError ?? (lastAt ? 'ok' : ''),
    ],
    none: 'No webhooks. Add one with `muster webhooks add`.',
  });
}
