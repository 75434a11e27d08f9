import { spawnSync } from 'node:child_process';
import { tmuxFault, tmuxVersion } from '#tmux';
import { howToInstall } from '../services/install.js';
import { missingPrograms, type Program } from '../services/programs.js';
import type { Check } from './check.js';

const LOWEST_GIT = '2.25';

async function checkTmux(): Promise<Check> {
  const version = await tmuxVersion();
  const fault = tmuxFault(version);
  if (!fault) return { name: 'tmux', state: 'ok', detail: version! };
  return {
    name: 'tmux',
    state: 'fail',
    detail: fault,
    fix: version ? 'Install a newer one.' : howToInstall(['tmux']),
  };
}

function checkGit(): Check {
  const { stdout } = spawnSync('git', ['--version'], { encoding: 'utf8', env: process.env });
  const version = /\d+\.\d+\S*/.exec(stdout ?? '')?.[0];
  if (!version || version.localeCompare(LOWEST_GIT, 'en', { numeric: true }) >= 0)
    return checkProgram('git', 'projects and pull requests need it, and sessions show no branch');
  return {
    name: 'git',
    state: 'warn',
    detail: `${version} is too old for worktrees`,
    fix: `Install git ${LOWEST_GIT} or later.`,
  };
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
    checkGit(),
    checkGh(),
    checkProgram('ps', 'some terminals cannot be bound to a session'),
  ];
}
