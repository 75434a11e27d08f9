import { allNamed } from '#client';
import { connect } from '../connect.js';
import type { JsonOption } from '../options.js';
import { printList } from '../output/print-list.js';

export default async function plans(options: JsonOption): Promise<void> {
  const client = connect();
  printList(options, await allNamed((page) => client.plans(page)), {
    header: ['NAME', 'STEPS', 'URL'],
    row: ({ name, plan, url }) => [name, `${plan.steps.length}`, url ?? ''],
    none: 'No plans. Save one with `muster plans add` or `muster drive save`.',
  });
}
