import { allNamed } from '#client';
import type { Machine } from '#protocol';
import { connect } from '../connect.js';
import type { JsonOption } from '../options.js';
import { describeLabels } from '../output/layout.js';
import { printList } from '../output/print-list.js';

function row(machine: Machine): string[] {
  const { name, online, draining, shared, owner, sessions, capacity, load, tools, labels } = machine;
  return [
    name,
    `${online ? 'online' : 'offline'}${draining ? ', draining' : ''}`,
    shared ? `${owner} (shared)` : owner,
    capacity === null ? `${sessions}` : `${sessions}/${capacity}`,
    online ? load.toFixed(1) : '',
    tools.join(','),
    describeLabels(labels),
  ];
}

export default async function machines(options: JsonOption): Promise<void> {
  const client = connect();
  printList(options, await allNamed((page) => client.machines(page)), {
    header: ['NAME', 'STATE', 'OWNER', 'SESSIONS', 'LOAD', 'TOOLS', 'LABELS'],
    row,
    none: 'No machines. Add one with `muster machines invite`.',
  });
}
