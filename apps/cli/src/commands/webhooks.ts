import { allNamed } from '#client';
import { age } from '#timeline/words';
import { connect } from '../connect.js';
import type { JsonOption } from '../options.js';
import { table } from '../output/layout.js';
import { printResult } from '../output/print.js';

export default async function webhooks(options: JsonOption): Promise<void> {
  const client = connect();
  printResult(options, await allNamed((page) => client.webhooks(page)), (all) =>
    table(
      ['NAME', 'ORIGIN', 'FORMAT', 'TYPES', 'LAST', 'RESULT'],
      all.map(({ name, origin, format, types, lastAt, lastError }) => [
        name,
        origin,
        format,
        types.map((type) => type.replace('session.', '')).join(','),
        lastAt ? `${age(lastAt)} ago` : 'never',
        lastError ?? (lastAt ? 'ok' : ''),
      ]),
    ),
  );
}
