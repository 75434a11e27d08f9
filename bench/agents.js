import { execFileSync } from 'node:child_process';

/** The real CLIs run only in the agent suite's loopback-only namespace, so this is a file of that suite. */
export default async function bench() {
  const args = [
    'test/agents/run.js',
    '--selectProjects',
    'bench',
    '--testPathPatterns',
    'bench/',
    '--runInBand',
  ];
  execFileSync(process.execPath, args, { stdio: ['ignore', 'inherit', 'inherit'] });
}
