import { allNamed } from '#client';
import { table } from '../output/layout.js';
import { age } from '#timeline/words';
import { connect } from '../connect.js';
import type { JsonOption } from '../options.js';
import { printResult } from '../output/print.js';

export default async function tokens(options: JsonOption & { user?: string }): Promise<void> {
  const client = connect();
  const found = await allNamed((page) => client.tokens({ ...page, user: options.user }));
  printResult(options, found, (all) =>
    table(
      ['NAME', 'USER', 'AGE'],
      all.map(({ name, user, createdAt }) => [name, user, age(createdAt)]),
    ),
  );
}
