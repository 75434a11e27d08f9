import { allNamed } from '#client';
import { connect } from '../connect.js';
import type { JsonOption } from '../options.js';
import { table } from '../output/layout.js';
import { printResult } from '../output/print.js';

export default async function plans(options: JsonOption): Promise<void> {
  const client = connect();
  printResult(options, await allNamed((page) => client.plans(page)), (all) =>
    table(
      ['NAME', 'STEPS', 'URL'],
      all.map(({ name, plan, url }) => [name, `${plan.steps.length}`, url ?? '']),
    ),
  );
}
