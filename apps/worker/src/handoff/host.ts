import { tmpdir } from 'node:os';
import { HostError, type CodeHost, type HostedPr } from '../hosts/code-host.js';
import { GitHub } from '../hosts/github.js';
import type { RemoteHeads } from '../workspaces/remote.js';
import type { Worktree } from '../workspaces/worktree.js';
import type { Worktrees } from '../workspaces/worktrees.js';

export function hostOf(remoteUrl: string): CodeHost {
  return new GitHub(remoteUrl, { cwd: tmpdir(), env: process.env });
}

/** Puts a pull request on the timeline, once. */
export function notePr(
  worktrees: Worktrees,
  tree: Worktree,
  remoteUrl: string,
  { number, url }: Pick<HostedPr, 'number' | 'url'>,
): void {
  if (tree.pr?.number !== number)
    worktrees.amend(tree, { pr: { number, remoteUrl } }, { kind: 'pull-request', number, url });
}

/** A base that was never pushed gives way to the remote's default branch. */
export function baseOn({ tips, defaultBranch }: RemoteHeads, { base }: Worktree): string {
  const branch = base.branch && tips.has(base.branch) ? base.branch : defaultBranch;
  if (branch) return branch;
  throw new HostError('The remote has no branch to open a pull request against.', false);
}
