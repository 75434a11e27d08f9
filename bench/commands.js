import { execFile } from 'node:child_process';
import { promisify } from 'node:util';
import { cliIn } from '../test/support/cli.js';
import { measure, printTable } from './measure.js';

/** Whole commands, as a person runs them, beside a Node process that does nothing. */
export default async function bench(cluster, samples) {
  const { id } = await cluster.session({ tool: 'demo' });
  const commands = {
    ls: ['ls'],
    send: ['send', 'hello', '-s', id],
    signal: ['signal', 'ready-for-merge', '-s', id],
    'send --wait': ['send', 'hello', '--wait', '-s', id],
    run: ['run', 'hello', '--tool', 'demo'],
  };
  const after = () => cluster.api.session(id, { wait: 10 });
  const cases = Object.entries(commands).map(([name, args]) => [
    `muster ${name}`,
    { run: () => cluster.muster.json(args).then(() => undefined), after },
  ]);
  cases.push([
    'Tab, for a session',
    { run: () => cluster.muster(['complete', '--', 'show', '-s', '']).then(() => undefined) },
  ]);
  const bare = { run: () => promisify(execFile)(process.execPath, ['-e', ''], { env: {} }) };
  const times = await measure(samples / 5, { 'node -e ""': bare, ...Object.fromEntries(cases) });

  const local = cliIn({
    cwd: cluster.workDir,
    env: { HOME: cluster.dir, MUSTER_HOME: cluster.folder('up') },
  });
  const up = { run: () => local.json(['up', '--detach', '--port', '0']), after: () => local.json(['down']) };
  cluster.daemons.push({ home: local.env.MUSTER_HOME, kill() {} });
  Object.assign(times, await measure(5, { 'muster up, warm': up }));
  printTable(
    'Command',
    'bare Node',
    Object.entries(times).map(([name, taken]) => [
      name.startsWith('Tab') ? name : `\`${name}\``,
      taken,
      times['node -e ""'],
    ]),
  );
}
