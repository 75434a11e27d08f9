import { allNamed } from '#client';
import { connect } from '../connect.js';
import type { JsonOption } from '../options.js';
import { table } from '../output/layout.js';
import { printResult } from '../output/print.js';

export default async function users(options: JsonOption): Promise<void> {
  const client = connect();
  printResult(options, await allNamed((page) => client.users(page)), (all) =>
    table(
      ['NAME', 'ROLE'],
      all.map(({ name, role }) => [name, role]),
    ),
  );
}
