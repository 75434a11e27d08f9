import { spawnSync } from 'node:child_process';
import { installAgents } from './support/install.js';
import { loopbackOnly } from './support/namespace.js';

const bin = installAgents();
const jest = ['npm', 'run', 'jest', '--', '--selectProjects', 'agents'];
const [command, ...args] = loopbackOnly([...jest, ...process.argv.slice(2)]);

const { status, error } = spawnSync(command, args, {
  cwd: new URL('../..', import.meta.url),
  // A container's published ports are out of reach from inside the namespace.
  env: { ...process.env, MUSTER_TEST_DOCKER: '0', TEST_AGENTS_BIN: bin },
  stdio: 'inherit',
});
if (error) throw error;
process.exitCode = status ?? 1;
