import { allNamed } from '#client';
import { describeLabels } from '../output/layout.js';
import { connect } from '../connect.js';
import type { JsonOption } from '../options.js';
import { printList } from '../output/print-list.js';

export default async function projects(options: JsonOption): Promise<void> {
  const client = connect();
  printList(options, await allNamed((page) => client.projects(page)), {
    header: ['NAME', 'REPOSITORY', 'TOOL', 'MODE', 'LABELS', 'ERRORS'],
    row: ({ name, repo, tool = '', mode = '', labels, errors }) => [
      name,
      repo,
      tool,
      mode,
      describeLabels(labels),
      errors.map(({ detail }) => detail).join(' '),
    ],
    none: 'No projects. Add one with `muster projects add`.',
  });
}
