import { existsSync } from 'node:fs';
import { rm } from 'node:fs/promises';
import { join } from 'node:path';
import { Injectable } from '@nestjs/common';
import { Refusal, type CallArgs, type CallResult } from '#protocol';
import { tipOf } from './branch.js';
import { commitPending, readPending } from './commit.js';
import { Git, GitError } from './git.js';
import { digestOf } from './include.js';
import { Locks } from './locks.js';
import { Previews } from './previews.js';
import { isLeaving, type Worktree } from './worktree.js';
import { Worktrees } from './worktrees.js';

const SHOWN = 5;

function listed(items: string[], noun: string): string[] {
  const more = items.length > SHOWN ? ', …' : '';
  const words = `${items.length} ${noun}${items.length === 1 ? '' : 's'} (${items.slice(0, SHOWN).join(', ')}${more})`;
  return items.length > 0 ? [words] : [];
}

/** Removes a worktree and its branch, and without force, only when that destroys nothing. */
@Injectable()
export class Remover {
  constructor(
    private readonly worktrees: Worktrees,
    private readonly locks: Locks,
    private readonly previews: Previews,
  ) {}

  async remove({
    sessionId,
    force,
    author,
  }: CallArgs<'workspace.remove'>): Promise<CallResult<'workspace.remove'>> {
    const tree = this.worktrees.require(sessionId);
    const wasPushed = !!tree.pr || (!!tree.pushed && tree.pushed !== tree.anchor);
    if (tree.removedAt) return { wasPushed };
    const [agent] = this.locks.agentsIn(tree);
    if (!force) await this.requireNoLoss(tree, !!agent);
    if (agent)
      throw new Refusal(
        'E_WORKTREE_LOCKED',
        `The agent of ${agent} is running in the worktree.`,
        `Run \`muster stop -s ${agent}\` first.`,
      );

    await this.previews.stop(sessionId, `${author} removed the worktree`);
    const tip = await tipOf(this.worktrees, tree);
    const git = new Git(tree.gitDir);
    if (force) await rm(tree.dir, { recursive: true, force: true, maxRetries: 5 });
    await this.worktrees.lines.run(tree.gitDir, async () => {
      try {
        for (const path of existsSync(tree.dir)
          ? await new Git(tree.dir).list(['ls-files', '-z', '--others', '--exclude-standard'])
          : [])
          if (isLeaving(tree, path)) await rm(join(tree.dir, path));
        // git makes its own check too, and knows of submodules and of a person's `git worktree lock`.
        await git.run(['worktree', 'remove', ...(force ? ['--force', '--force'] : []), tree.dir]);
      } catch (error) {
        if (!(error instanceof GitError)) throw error;
        if (existsSync(tree.dir))
          throw new Refusal(
            'E_UNSAVED_WORK',
            `git does not remove the worktree: ${error.message}.`,
            'Add --force to remove it all the same.',
          );
      }
      await git.ask(['branch', '-D', tree.branch]);
    });
    const detail = `by ${author}${force ? ', with force' : ''}${tip ? `; ${tree.branch} was at ${tip}` : ''}`;
    this.worktrees.amend(
      tree,
      { removedAt: Date.now(), included: {}, includedMarks: undefined },
      { kind: 'worktree-removed', detail },
    );
    return { wasPushed };
  }

  private async requireNoLoss(tree: Worktree, hasAgent: boolean): Promise<void> {
    this.locks.requireNoHolder(tree);
    if (tree.commitFailed && !hasAgent && !(await commitPending(tree, 'Save the pending edits'))) {
      const message = 'The edits that the handoff could not commit are committed now.';
      this.worktrees.amend(tree, { commitFailed: undefined }, { kind: 'log', message });
    }
    const { edited, untracked } = await readPending(tree);
    for (const [path, digest] of Object.entries(tree.included))
      if (((await digestOf(join(tree.dir, path))) ?? digest) !== digest) edited.push(path);
    const losses = [
      ...listed(edited, 'uncommitted edit'),
      ...listed(untracked, 'untracked file'),
      ...listed(await this.unpushed(tree), 'unpushed commit'),
    ];
    if (losses.length === 0) return;
    throw new Refusal(
      'E_UNSAVED_WORK',
      `The worktree holds work that is nowhere else: ${losses.join('; ')}.`,
      'Push it, or add --force to destroy it.',
    );
  }

  /** Those of the branch, and of a detached head, that neither a remote nor another branch has. */
  private async unpushed(tree: Worktree): Promise<string[]> {
    const git = new Git(tree.gitDir);
    const tips = [await tipOf(this.worktrees, tree), await new Git(tree.dir).commitOf('HEAD')].flatMap(
      (sha) => sha ?? [],
    );
    if (tips.length === 0) return [];
    const elsewhere = [
      '--remotes',
      `--exclude=${tree.branch}`,
      '--branches',
      ...(tree.pushed ? [tree.pushed] : []),
    ];
    return git.list([
      'log',
      '-z',
      '--no-show-signature',
      '--format=%h %s',
      ...tips,
      '--not',
      ...elsewhere,
      '--',
    ]);
  }
}
