// Makes a fresh clone ready to run. It runs before `npm ci`, so it and its helpers use only Node's built-ins.
import { readFileSync } from 'node:fs';
import { fileURLToPath } from 'node:url';
import { dependenciesAreCurrent } from './setup/dependencies.js';
import { fail, run, say } from './setup/shell.js';

process.chdir(fileURLToPath(new URL('..', import.meta.url)));

const lowestNode = JSON.parse(readFileSync('package.json', 'utf8')).engines.node.replace('>=', '');
if (process.versions.node.localeCompare(lowestNode, 'en', { numeric: true }) < 0) {
  fail(
    `Muster needs Node ${lowestNode} or later, and this is ${process.versions.node}. Install a newer Node.`,
  );
}

if (!dependenciesAreCurrent('.')) {
  say('Installing npm dependencies.');
  // The build needs the dev dependencies, which NODE_ENV=production would leave out.
  if (!run(['npm', 'ci', '--include=dev', '--no-audit', '--no-fund'])) fail('`npm ci` failed.');
}

if (!run([process.execPath, 'scripts/build.js'])) fail('The build failed.');

const { PROGRAMS } = await import('../dist/apps/cli/src/services/programs.js');
const { requirePrograms } = await import('../dist/apps/cli/src/services/install.js');
const programs = process.argv.includes('--for-tests') ? PROGRAMS : ['tmux', 'postgres', 'redis'];
await requirePrograms(programs, { unasked: true }).catch(({ message }) => fail(message));
