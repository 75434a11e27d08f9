import { existsSync } from 'node:fs';
import type { CallArgs, Handoff, Merge, SkipReason } from '#protocol';
import { isBookkeeping, standingPr, withholdMerge } from '#timeline';
import { HostError, type HostedPr } from '../hosts/code-host.js';
import { moveBranch, tipOf } from '../workspaces/branch.js';
import { commitPending } from '../workspaces/commit.js';
import { Git, GitError } from '../workspaces/git.js';
import { pushBranch, readHeads, remoteOf, type Remote, type RemoteHeads } from '../workspaces/remote.js';
import { forkPoint, type Worktree } from '../workspaces/worktree.js';
import type { Worktrees } from '../workspaces/worktrees.js';
import { baseOn, hostOf, notePr } from './host.js';
import { requireNoIncluded } from './leaks.js';
import { beginMerge } from './merge.js';
import { hasOpenTodo, titleOf } from './wording.js';

function skipped(reason: SkipReason, detail?: string, merge?: Merge): Handoff {
  return { outcome: 'skipped', reason, detail, merge };
}

/** What is to go out, and where to. */
interface Outgoing {
  tip: string;
  remote: Remote;
  heads: RemoteHeads;
}

/** One handoff. Each step first looks at what is there, so a repeat after a crash does only the rest. */
export class HandoffAttempt {
  private readonly git: Git;

  constructor(
    private readonly worktrees: Worktrees,
    private readonly tree: Worktree,
    private readonly args: CallArgs<'workspace.handoff'>,
  ) {
    // In the worktree where it is still there, for the sake of a pre-push hook.
    this.git = new Git(existsSync(tree.dir) ? tree.dir : tree.gitDir);
    if (tree.attempt?.id !== args.attempt) worktrees.amend(tree, { attempt: { id: args.attempt } });
  }

  async run(): Promise<Handoff> {
    try {
      return await this.handOff();
    } catch (error) {
      if (!(error instanceof GitError || error instanceof HostError)) throw error;
      return { outcome: 'failed', step: error instanceof GitError ? 'push' : 'pr', error: error.message };
    }
  }

  private async handOff(): Promise<Handoff> {
    const { worktrees, tree, git, args } = this;
    if (!(await tipOf(worktrees, tree))) return skipped('branch-gone');
    const fault = await commitPending(tree, await titleOf(tree, args.wording));
    worktrees.amend(tree, { commitFailed: !!fault });
    if (fault) return skipped('commit-failed', fault);

    const tip = (await tipOf(worktrees, tree))!;
    const fork = await forkPoint(git, tree, tip);
    const changed = await git.list(['diff-tree', '-r', '--name-only', '-z', fork, tip]);
    if (changed.every(isBookkeeping)) return skipped('no-commits');
    const remote = await remoteOf(git);
    if (!remote) return skipped('no-remote');

    const out = { tip, remote, heads: await this.claimName(remote, tip) };
    await requireNoIncluded(git, tree, fork, tip, out.heads.tips.get(tree.branch));
    const standing = standingPr(await this.pullRequests(out), tip, tree.pr);
    if (standing) return this.toStanding(standing, out);
    const pushed = await this.push(out);
    if (args.pr) return this.open(out, pushed);
    return pushed ? { outcome: 'done', pushed } : skipped('already-pushed');
  }

  /** A session on another machine may have taken the same name, and its branch and pull request are not ours. */
  private async claimName(remote: Remote, tip: string): Promise<RemoteHeads> {
    const { worktrees, tree, git } = this;
    const heads = await readHeads(git, remote, [`${tree.branch}*`, tree.base.branch ?? 'HEAD']);
    const theirs = heads.tips.get(tree.branch);
    const isNamed = !tree.branch.includes(tree.sessionId);
    if (
      theirs &&
      isNamed &&
      !tree.pushed &&
      (await git.ask(['merge-base', '--is-ancestor', theirs, tip])) === null
    )
      await moveBranch(worktrees, tree, tree.branch, heads.tips.keys());
    return heads;
  }

  private async pullRequests(out: Outgoing): Promise<HostedPr[]> {
    if (!this.args.pr && !this.tree.pr) return [];
    try {
      return await hostOf(out.remote.url).pullRequestsFrom(this.tree.branch);
    } catch (error) {
      // The work is safer on the remote, where no pull request of ours could merge it.
      if (!this.tree.pr) await this.push(out);
      throw error;
    }
  }

  /** Whether this handoff has pushed, now or before a crash. */
  private async push({ tip, remote, heads }: Outgoing): Promise<boolean> {
    const { worktrees, tree } = this;
    if (heads.tips.get(tree.branch) !== tip) {
      worktrees.amend(tree, { attempt: { ...tree.attempt!, pushes: true } });
      await pushBranch(this.git, remote, tree.branch, tip);
    }
    worktrees.amend(tree, { pushed: tip });
    return !!tree.attempt?.pushes;
  }

  private async toStanding(pr: HostedPr, out: Outgoing): Promise<Handoff> {
    const { worktrees, tree } = this;
    const { number, url, state } = pr;
    const { opens, pushes = false } = tree.attempt!;
    notePr(worktrees, tree, out.remote.url, pr);
    if (state === 'merged' && opens)
      return { outcome: 'done', pushed: pushes, number, url, merge: { outcome: 'merged' } };
    if (state !== 'open') {
      worktrees.amend(tree, { pushed: pr.head ? out.tip : tree.pushed });
      return skipped('already-landed', `#${number} was ${state}`);
    }

    // Auto-merge would land the new commits on the strength of an old word.
    if (tree.pr?.autoMerge || (pr.autoMerge && out.heads.tips.get(tree.branch) !== out.tip)) {
      await hostOf(out.remote.url).disarmAutoMerge(number);
      worktrees.amend(tree, { pr: { ...tree.pr!, autoMerge: false } });
    }
    const pushed = await this.push(out);
    worktrees.amend(tree, { pr: { ...tree.pr!, tip: out.tip } });
    const merge = await this.merge(out);
    if (opens) return { outcome: 'done', pushed, number, url, merge };
    return skipped('already-open', pushed ? `new commits were pushed to #${number}` : `#${number}`, merge);
  }

  private async open(out: Outgoing, pushed: boolean): Promise<Handoff> {
    const { worktrees, tree, args } = this;
    worktrees.amend(tree, { attempt: { ...tree.attempt!, opens: true } });
    const pr = await hostOf(out.remote.url).open({
      branch: tree.branch,
      base: baseOn(out.heads, tree),
      title: await titleOf(tree, args.wording),
      body: args.wording.description ?? '',
      draft: !args.merge || !!(await this.withheld()),
    });
    notePr(worktrees, tree, out.remote.url, pr);
    worktrees.amend(tree, { pr: { ...tree.pr!, tip: out.tip } });
    return { outcome: 'done', pushed, number: pr.number, url: pr.url, merge: await this.merge(out) };
  }

  private async withheld(): Promise<Merge | null> {
    return withholdMerge(this.args.merge!, await hasOpenTodo(this.tree, this.args.wording));
  }

  private async merge({ heads, tip }: Outgoing): Promise<Merge | undefined> {
    if (!this.args.merge) return undefined;
    return (await this.withheld()) ?? beginMerge(this.worktrees, this.tree, baseOn(heads, this.tree), tip);
  }
}
