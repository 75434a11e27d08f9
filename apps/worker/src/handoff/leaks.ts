import { GitError, type Git } from '../workspaces/git.js';
import type { Worktree } from '../workspaces/worktree.js';

/** Refuses commits that hold a copied file, under its own name or unchanged under another. */
export async function requireNoIncluded(
  git: Git,
  { included, includedBlobs = {} }: Worktree,
  range: string,
): Promise<void> {
  if (Object.keys(included).length === 0) return;
  const refuse = (what: string): GitError =>
    new GitError(`a commit holds ${what}, which was copied in as an ignored file and may be secret`);

  const plain = ['--format=', '--name-only', '--no-renames', '--no-show-signature'];
  const touched = await git.list(['log', '-z', '-m', ...plain, range, '--']);
  const leaked = touched.find((path) => Object.hasOwn(included, path));
  if (leaked) throw refuse(leaked);

  // What the base already has is not listed, such as the example that a file was made from.
  for (const row of (await git.run(['rev-list', '--objects', range, '--'])).split('\n')) {
    const [id = '', ...path] = row.split(' ');
    if (includedBlobs[id]) throw refuse(`${path.join(' ')}, a copy of ${includedBlobs[id]}`);
  }
}
