import { Injectable } from '@nestjs/common';
import { readProcessEntry } from '#identity';
import { Refusal, type CallArgs, type LockHolder } from '#protocol';
import { Panes } from '../panes/panes.js';
import { isUnder, type Worktree } from './worktree.js';
import { Worktrees } from './worktrees.js';

/** A `ps` that fails or takes too long says nothing of the holder, so only the kernel can then call it gone. */
export function hasEnded({ pid, startedAt }: LockHolder): boolean {
  const entry = readProcessEntry(pid);
  if (entry) return entry.startedAt !== startedAt;
  try {
    return !process.kill(pid, 0);
  } catch (error) {
    return (error as NodeJS.ErrnoException).code === 'ESRCH';
  }
}

function locked(holder: string, fix: string): Refusal {
  return new Refusal('E_WORKTREE_LOCKED', `The worktree is locked by ${holder}.`, fix);
}

/** A worktree is locked by each agent that runs in it, and by a person's process for as long as that lives. */
@Injectable()
export class Locks {
  constructor(
    private readonly worktrees: Worktrees,
    private readonly panes: Panes,
  ) {}

  agentsIn({ dir }: Worktree): string[] {
    return this.panes
      .all()
      .filter(({ isGone, record }) => !isGone && isUnder(record.launch.workspace, dir))
      .map(({ sessionId }) => sessionId);
  }

  /** For an agent that is to start in `dir`. One that works there may bring in children. */
  requireOpen(dir: string, parentId: string | undefined): void {
    const tree = this.worktrees.around(dir);
    const agents = tree ? this.agentsIn(tree) : [];
    if (agents.length > 0 && !agents.includes(parentId ?? ''))
      throw locked(`the agent of ${agents[0]}`, 'Add --worktree, or end that session first.');
    this.requireNoHolder(tree);
  }

  requireNoHolder(tree: Worktree | undefined): void {
    const lock = tree && this.liveLock(tree);
    if (lock)
      throw locked(`${lock.author}'s process ${lock.pid}`, 'End that process, or run `muster unlock`.');
  }

  set({ sessionId, holder, release, author }: CallArgs<'workspace.lock'>): void {
    const tree = this.worktrees.require(sessionId);
    if (release)
      return this.worktrees.amend(
        tree,
        { lock: undefined },
        { kind: 'log', message: `${author} unlocked the worktree.` },
      );
    const [agent] = this.agentsIn(tree);
    if (agent) throw locked(`the agent of ${agent}`, 'End that session first.');
    if (tree.lock?.pid !== holder.pid) this.requireNoHolder(tree);
    if (readProcessEntry(holder.pid)?.startedAt !== holder.startedAt)
      throw new Refusal(
        'E_INVALID',
        `The worker sees no process ${holder.pid} with that start time.`,
        'Run this on its machine.',
      );
    const message = `${author} locked the worktree for as long as the process ${holder.pid} lives.`;
    this.worktrees.amend(tree, { lock: { ...holder, author } }, { kind: 'log', message });
  }

  freeDead(): void {
    for (const tree of this.worktrees.all()) this.liveLock(tree);
  }

  private liveLock(tree: Worktree): Worktree['lock'] {
    if (!tree.lock || !hasEnded(tree.lock)) return tree.lock;
    const message = `The worktree is unlocked, as the process ${tree.lock.pid} has ended.`;
    this.worktrees.amend(tree, { lock: undefined }, { kind: 'log', message });
    return undefined;
  }
}
