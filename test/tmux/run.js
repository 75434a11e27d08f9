// Runs the tests that lean on tmux with the oldest that Muster supports, and with conda-forge's newest.
import { execFileSync, spawnSync } from 'node:child_process';
import { mkdtempSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { delimiter, join } from 'node:path';
import { fromConda } from '../support/conda.js';

const dir = mkdtempSync(join(tmpdir(), 'muster-tmux-'));
const tests = ['--selectProjects', 'unit', 'e2e', '--testPathPatterns', 'libs/tmux|e2e/(delivery|adopt)'];
try {
  for (const [name, spec] of Object.entries({ oldest: 'tmux=3.2a', newest: 'tmux' })) {
    const env = {
      ...process.env,
      PATH: [fromConda(spec, join(dir, name)), process.env.PATH].join(delimiter),
    };
    execFileSync('tmux', ['-V'], { env, stdio: 'inherit' });
    const { status } = spawnSync('npm', ['run', '--silent', 'jest', '--', ...tests], {
      env,
      stdio: 'inherit',
    });
    if (status !== 0) process.exitCode = 1;
  }
} finally {
  rmSync(dir, { recursive: true, force: true });
}
