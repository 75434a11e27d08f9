import { allNamed } from '#client';
import { connect } from '../connect.js';
import type { JsonOption } from '../options.js';
import { printList } from '../output/print-list.js';

export default async function users(options: JsonOption): Promise<void> {
  const client = connect();
  printList(options, await allNamed((page) => client.users(page)), {
    header: ['NAME', 'ROLE'],
    row: ({ name, role }) => [name, role],
  });
}
