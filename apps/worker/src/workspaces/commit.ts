import { existsSync } from 'node:fs';
import { Git, GitError } from './git.js';
import { stageAll } from './include.js';
import { isLeaving, type Worktree } from './worktree.js';

export interface Pending {
  edited: string[];
  untracked: string[];
  hasConflicts: boolean;
}

export async function readPending({ dir, included, leavings }: Worktree): Promise<Pending> {
  const status = [
    'status',
    '--porcelain',
    '-z',
    '--no-renames',
    '--untracked-files=all',
    '--ignore-submodules=none',
  ];
  const rows = (existsSync(dir) ? await new Git(dir).list(status) : []).filter(
    (row) => !Object.hasOwn(included, row.slice(3)),
  );
  const paths = (isNew: boolean): string[] =>
    rows.filter((row) => row.startsWith('??') === isNew).map((row) => row.slice(3));
  return {
    edited: paths(false),
    untracked: paths(true).filter((path) => !isLeaving({ dir, leavings }, path)),
    hasConflicts: rows.some((row) => /^(U|.U|AA|DD)/.test(row)),
  };
}

/** Whether what is checked out has commits that the worktree's own branch lacks. */
async function hasStrayed(git: Git, { branch }: Worktree): Promise<boolean> {
  return !!(await git.ask(['rev-list', '--max-count=1', `refs/heads/${branch}..HEAD`, '--']));
}

/** Commits what is pending to the worktree's own branch, with the repository's hooks. Returns why it could not. */
export async function commitPending(tree: Worktree, message: string): Promise<string | null> {
  const git = new Git(tree.dir);
  try {
    const { edited, untracked, hasConflicts } = await readPending(tree);
    if (edited.length + untracked.length === 0 && !(await hasStrayed(git, tree))) return null;
    if (hasConflicts) return 'some files have merge conflicts';
    const inner = untracked.find((path) => path.endsWith('/'));
    if (inner) return `${inner} is a repository of its own, and git would leave out its files`;
    const branch = await git.currentBranch();
    if (branch !== tree.branch)
      return `the worktree is on ${branch ?? 'no branch'}, and Muster commits only to ${tree.branch}`;

    await stageAll(git, tree);
    if ((await git.list(['diff', '--cached', '--name-only', '-z'])).length === 0) return null;
    await git.run([...(await git.identity()), 'commit', '--quiet', '--cleanup=whitespace', '--file=-'], {
      input: message,
    });
    return null;
  } catch (error) {
    if (error instanceof GitError) return error.message;
    throw error;
  }
}
