import { execFileSync } from 'node:child_process';
import { join } from 'node:path';
import which from 'which';

/** Installs a conda-forge package, such as `nodejs=24`, at `prefix`. Gives the folder of its programs. */
export function fromConda(spec, prefix) {
  if (!which.sync('micromamba', { nothrow: true }))
    throw new Error(`This test takes ${spec} from conda-forge. Install micromamba, and run it again.`);
  const create = ['create', '--yes', '--quiet', '--override-channels', '-c', 'conda-forge'];
  execFileSync('micromamba', [...create, '-p', prefix, spec], { stdio: ['ignore', 2, 2] });
  return join(prefix, 'bin');
}
