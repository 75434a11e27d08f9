import { access, constants, realpath } from 'node:fs/promises';
import { homedir } from 'node:os';
import { isAbsolute } from 'node:path';
import { worktreesDir } from '#home';
import { Refusal } from '#protocol';
import type { WorkerConfig } from '../config.js';
import { isUnder } from './worktree.js';

/** The real path of the directory to work in. Links are resolved first, so none leads out of the roots. */
export async function openWorkspace(
  dir: string | undefined,
  { roots, machine, dir: own }: Pick<WorkerConfig, 'roots' | 'machine' | 'dir'>,
): Promise<string> {
  const path = (dir ?? roots[0]!).replace(/^~(?=\/|$)/, () => homedir());
  if (!isAbsolute(path)) {
    throw new Refusal(
      'E_INVALID',
      `The directory ${path} is a relative path.`,
      'Give one that starts with / or ~/.',
    );
  }

  let real: string;
  try {
    real = await realpath(path);
    // tmux would start the agent somewhere else, without a word, if it could not enter this.
    await access(`${real}/.`, constants.X_OK);
  } catch (error) {
    const { code = '' } = error as NodeJS.ErrnoException;
    const fault =
      { ENOENT: 'does not exist', ENOTDIR: 'is not a directory' }[code] ?? `cannot be opened (${code})`;
    throw new Refusal(
      'E_DIRECTORY_MISSING',
      `${path} ${fault} on ${machine.name}.`,
      'Create that directory, or give another --dir.',
    );
  }

  if ([...roots, worktreesDir(await realpath(own))].some((root) => isUnder(real, root))) return real;
  throw new Refusal(
    'E_DIRECTORY_OUTSIDE_ROOTS',
    `${real} is outside the roots of the worker on ${machine.name} (${roots.join(', ')}).`,
    'Give a --dir under one of them, or restart `muster up` or `muster worker` with --root DIR.',
  );
}

/** What to clone. A repository on this machine must lie under the roots, as a directory must. */
export async function openRepo(repo: string, config: WorkerConfig): Promise<string> {
  const path = repo.replace(/^file:\/\//, '');
  return path === repo && !isAbsolute(repo) ? repo : openWorkspace(path, config);
}
