import type { Machine } from '#protocol';
import { connect } from '../connect.js';
import type { JsonOption } from '../options.js';
import { table } from '../output/layout.js';
import { note, printResult } from '../output/print.js';

function row(machine: Machine): string[] {
  const labels = Object.entries(machine.labels).map(([key, value]) => `${key}=${value}`);
  const owner = machine.shared ? `${machine.owner} (shared)` : machine.owner;
  return [
    machine.name,
    machine.online ? 'online' : 'offline',
    owner,
    String(machine.sessions),
    machine.tools.join(','),
    labels.join(','),
  ];
}

export default async function machines(options: JsonOption): Promise<void> {
  const found = await connect().machines();
  printResult(options, found, (all) =>
    table(['NAME', 'STATE', 'OWNER', 'SESSIONS', 'TOOLS', 'LABELS'], all.map(row)),
  );
  if (found.length === 0 && !options.json) note('No machines. Add one with `muster machines invite`.');
}
