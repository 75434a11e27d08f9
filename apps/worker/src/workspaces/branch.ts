import { Git } from './git.js';
import { readHeads, remoteOf } from './remote.js';
import type { Worktree } from './worktree.js';
import type { Worktrees } from './worktrees.js';

/** The name is checked again before the first push, so a slow remote need not hold up a rename. */
const REMOTE_MS = 10_000;

/** The tip of the worktree's branch, or null when that is gone. It completes a rename that a crash cut short. */
export async function tipOf(worktrees: Worktrees, tree: Worktree): Promise<string | null> {
  const git = new Git(tree.gitDir);
  const tip = await git.commitOf(`refs/heads/${tree.branch}`);
  const { nextBranch: branch } = tree;
  if (tip || !branch) return tip;
  worktrees.amend(tree, { branch, nextBranch: undefined }, { kind: 'branch', branch });
  return git.commitOf(`refs/heads/${branch}`);
}

/** Renames it to the first of `stem`, `stem-2`, … that is free here and among `remote`. */
export function moveBranch(
  worktrees: Worktrees,
  tree: Worktree,
  stem: string,
  remote: Iterable<string>,
): Promise<void> {
  const git = new Git(tree.gitDir);
  return worktrees.lines.run(tree.gitDir, async () => {
    const refs = await git.run(['for-each-ref', '--format=%(refname)', 'refs/heads', 'refs/remotes']);
    const local = refs.split('\n').map((ref) => ref.replace(/^refs\/(heads|remotes\/[^/]+)\//, ''));
    // A branch `a/b` bars the name `a`.
    const taken = new Set(
      [...local.filter((name) => name !== tree.branch), ...remote].map((name) => name.split('/')[0]),
    );
    let branch = stem;
    for (let suffix = 2; taken.has(branch); suffix++) branch = `${stem}-${suffix}`;
    if (branch === tree.branch) return;

    worktrees.amend(tree, { nextBranch: branch });
    await git.run(['branch', '--move', tree.branch, branch]);
    worktrees.amend(tree, { branch, nextBranch: undefined }, { kind: 'branch', branch });
  });
}

/** A branch that the remote has keeps its name, or its pull request would get a twin. */
export async function nameBranch(worktrees: Worktrees, tree: Worktree, name: string): Promise<void> {
  const git = new Git(tree.gitDir);
  if (!(await tipOf(worktrees, tree)))
    return worktrees.log(tree, 'The branch is gone, so it is not renamed.');
  const stem = `muster-${name}`;
  const remote = await remoteOf(git);
  const heads =
    remote && (await readHeads(git, remote, [tree.branch, `${stem}*`], REMOTE_MS).catch(() => null));
  if (tree.pushed ?? heads?.tips.has(tree.branch))
    return worktrees.log(tree, `The branch keeps the name ${tree.branch}, as it has been pushed.`);
  await moveBranch(worktrees, tree, stem, heads?.tips.keys() ?? []);
}
