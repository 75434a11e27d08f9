import type { PrWording } from '#protocol';
import { HostError } from '../hosts/code-host.js';
import { Git, GitError } from '../workspaces/git.js';
import { readHeads, remoteOf, type Remote } from '../workspaces/remote.js';
import type { Worktree } from '../workspaces/worktree.js';
import type { Worktrees } from '../workspaces/worktrees.js';
import { baseOn, hostOf, notePr } from './host.js';
import { titleOf } from './wording.js';

async function headsFromAnchor(
  git: Git,
  { name }: Remote,
  tree: Worktree,
): Promise<{ branch: string; tip: string }[]> {
  const { cloudPrefix: prefix } = tree.settings;
  const tracking = `refs/remotes/${name}/`;
  await git.run([
    'fetch',
    '--quiet',
    '--prune',
    '--no-tags',
    '--',
    name,
    `+refs/heads/${prefix}*:${tracking}${prefix}*`,
  ]);
  const rows = await git.run([
    'for-each-ref',
    '--format=%(objectname) %(refname)',
    '--contains',
    tree.anchor!,
    tracking,
  ]);
  return rows
    .split('\n')
    .map((row) => row.split(' '))
    .map(([tip = '', ref = '']) => ({ tip, branch: ref.slice(tracking.length) }))
    .filter(({ branch }) => branch.startsWith(prefix) && branch !== tree.branch);
}

/** One adoption pass. It gives what it still waits for, or null when it is done. The branch is never written. */
export async function adoptBranch(
  worktrees: Worktrees,
  tree: Worktree,
  wording: PrWording | undefined,
): Promise<string | null> {
  const git = new Git(tree.gitDir);
  try {
    const remote = await remoteOf(git);
    if (!remote) return 'The repository has no remote.';
    const [head, ...others] = await headsFromAnchor(git, remote, tree);
    if (!head) return `No ${tree.settings.cloudPrefix}* branch descends from the anchor yet.`;
    if (others.length > 0)
      return `${others.length + 1} branches descend from the anchor, and only a single one is adopted.`;

    const { branch, tip } = head;
    if (tree.adopted !== branch) worktrees.amend(tree, { adopted: branch }, { kind: 'branch', branch });
    const host = hostOf(remote.url);
    let [pr]: { number: number; url: string }[] = await host
      .pullRequestsFrom(branch)
      .catch((error: unknown) => {
        // With none to open, a remote that has no pull requests is no reason to go on.
        if (wording || (error as HostError).isPassing) throw error;
        return [];
      });
    if (!pr && wording) {
      if (tip === tree.anchor) return `${branch} has nothing past the anchor yet.`;
      const base = baseOn(await readHeads(git, remote, [tree.base.branch ?? 'HEAD']), tree);
      pr = await host.open({
        branch,
        base,
        title: await titleOf(tree, wording),
        body: wording.description ?? '',
        draft: true,
      });
    }
    if (pr) notePr(worktrees, tree, remote.url, pr);
    return null;
  } catch (error) {
    if (error instanceof GitError || error instanceof HostError) return error.message;
    throw error;
  }
}
