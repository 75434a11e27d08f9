import { allNamed } from '#client';
import { describeLabels, table } from '../output/layout.js';
import { connect } from '../connect.js';
import type { JsonOption } from '../options.js';
import { printResult } from '../output/print.js';

export default async function projects(options: JsonOption): Promise<void> {
  const client = connect();
  printResult(options, await allNamed((page) => client.projects(page)), (all) =>
    table(
      ['NAME', 'REPOSITORY', 'TOOL', 'MODE', 'LABELS', 'ERRORS'],
      all.map(({ name, repo, tool = '', mode = '', labels, errors }) => [
        name,
        repo,
        tool,
        mode,
        describeLabels(labels),
        errors.map(({ detail }) => detail).join(' '),
      ]),
    ),
  );
}
