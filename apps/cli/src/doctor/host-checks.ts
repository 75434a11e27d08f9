import { tmuxVersion } from '#tmux';
import { howToInstall } from '../services/install.js';
import { missingPrograms, type Program } from '../services/programs.js';
import type { Check } from './check.js';

const LOWEST_TMUX = 3.2;

async function checkTmux(): Promise<Check> {
  const version = await tmuxVersion();
  if (!version)
    return {
      name: 'tmux',
      state: 'fail',
      detail: 'not found; a worker needs it',
      fix: howToInstall(['tmux']),
    };
  const isOld = Number.parseFloat(/\d+\.\d+/.exec(version)?.[0] ?? '') < LOWEST_TMUX;
  return isOld
    ? {
        name: 'tmux',
        state: 'fail',
        detail: `${version} is too old`,
        fix: `Install tmux ${LOWEST_TMUX} or later.`,
      }
    : { name: 'tmux', state: 'ok', detail: version };
}

function checkProgram(name: Program, without: string): Check {
  return missingPrograms([name]).length === 0
    ? { name, state: 'ok', detail: 'installed' }
    : { name, state: 'warn', detail: `not found; ${without}`, fix: howToInstall([name]) };
}

/** The programs that Muster runs on this machine. */
export async function checkHost(): Promise<Check[]> {
  return [
    { name: 'node', state: 'ok', detail: process.version },
    await checkTmux(),
    checkProgram('postgres', '`muster up` needs it'),
    checkProgram('redis', '`muster up` needs it'),
    checkProgram('git', 'projects and pull requests need it, and sessions show no branch'),
    checkProgram('gh', 'pull requests need it'),
    checkProgram('ps', 'some terminals cannot be bound to a session'),
  ];
}
