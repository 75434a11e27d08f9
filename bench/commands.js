import { execFile } from 'node:child_process';
import { promisify } from 'node:util';
import { measure, printTable } from './measure.js';

/** Whole commands, as a person runs them, beside a Node process that does nothing. */
export async function benchCommands(cluster, count) {
  const { id } = await cluster.session({ tool: 'demo' });
  const commands = {
    ls: ['ls'],
    show: ['show', '-s', id],
    capture: ['capture', '-s', id],
    'send --wait': ['send', 'hello', '--wait', '-s', id],
    'turns --all': ['turns', '--all', '-s', id],
    run: ['run', 'hello', '--tool', 'demo'],
  };
  const cases = Object.entries(commands).map(([name, args]) => [
    `muster ${name}`,
    { run: () => cluster.muster.json(args) },
  ]);
  const bare = { run: () => promisify(execFile)(process.execPath, ['-e', ''], { env: {} }) };

  const times = await measure(count, { 'node -e ""': bare, ...Object.fromEntries(cases) });
  printTable(
    'Command',
    'bare Node',
    Object.entries(times).map(([name, taken]) => [`\`${name}\``, taken, times['node -e ""']]),
  );
}
