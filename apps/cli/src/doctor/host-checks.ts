import which from 'which';
import { tmuxVersion } from '#tmux';
import { installCommand, missingPrograms, type Program } from '../services/programs.js';
import type { Check } from './check.js';

const LOWEST_TMUX = 3.2;

function howToInstall(program: Program): string {
  return installCommand([program])?.at(-1)?.join(' ') ?? `Install ${program} with your package manager.`;
}

async function checkTmux(): Promise<Check> {
  const version = await tmuxVersion();
  if (!version)
    return { name: 'tmux', state: 'fail', detail: 'not found; a worker needs it', fix: howToInstall('tmux') };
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

function found(name: string, isThere: boolean, without: string, fix: string): Check {
  return isThere
    ? { name, state: 'ok', detail: 'installed' }
    : { name, state: 'warn', detail: `not found; ${without}`, fix };
}

/** The programs that Muster runs on this machine. */
export async function checkHost(): Promise<Check[]> {
  const missing = missingPrograms(['gh']);
  const isOnPath = (program: string): boolean => which.sync(program, { nothrow: true }) !== null;
  return [
    { name: 'node', state: 'ok', detail: process.version },
    await checkTmux(),
    ...(['postgres', 'redis'] as const).map((program) =>
      found(program, !missing.includes(program), '`muster up` needs it', howToInstall(program)),
    ),
    found(
      'git',
      isOnPath('git'),
      'projects and pull requests need it, and sessions show no branch',
      'Install git.',
    ),
    found('gh', !missing.includes('gh'), 'pull requests need it', howToInstall('gh')),
    found('ps', isOnPath('ps'), 'some terminals cannot be bound to a session', 'Install procps.'),
  ];
}
