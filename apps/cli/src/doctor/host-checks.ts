import { spawnSync } from 'node:child_process';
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

function checkGh(): Check {
  const installed = checkProgram('gh', 'pull requests need it');
  // This reads the saved login, and asks no server.
  if (
    installed.state !== 'ok' ||
    spawnSync('gh', ['auth', 'token'], { stdio: 'ignore', env: process.env }).status === 0
  )
    return installed;
  return {
    name: 'gh',
    state: 'warn',
    detail: 'not logged in; pull requests need that',
    fix: 'Run: gh auth login',
  };
}

/** The programs that Muster runs on this machine. */
export async function checkHost(): Promise<Check[]> {
  return [
    { name: 'node', state: 'ok', detail: process.version },
    await checkTmux(),
    checkProgram('postgres', '`muster up` needs it'),
    checkProgram('redis', '`muster up` needs it'),
    checkProgram('git', 'projects and pull requests need it, and sessions show no branch'),
    checkGh(),
    checkProgram('ps', 'some terminals cannot be bound to a session'),
  ];
}
