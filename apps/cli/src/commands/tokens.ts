import { allNamed } from '#client';
import { age } from '#timeline/words';
import { connect } from '../connect.js';
import type { JsonOption } from '../options.js';
import { printList } from '../output/print-list.js';

export default async function tokens(options: JsonOption & { user?: string }): Promise<void> {
  const client = connect();
  const found = await allNamed((page) => client.tokens({ ...page, user: options.user }));
  printList(options, found, {
    header: ['NAME', 'USER', 'AGE'],
    row: ({ name, user, createdAt }) => [name, user, age(createdAt)],
  });
}
