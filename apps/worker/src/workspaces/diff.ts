import { cp, mkdtemp, rm } from 'node:fs/promises';
import { join } from 'node:path';
import { MAX_DIFF_BYTES, Refusal, type Diff } from '#protocol';
import { Git, PLAIN_DIFF } from './git.js';
import { stageAll } from './include.js';
import { forkPoint, type Worktree } from './worktree.js';

const MOST_FILES = 10_000;

/** Commits, edits and new files since the worktree's base. In any other folder, those since its last commit. */
export async function readDiff(dir: string, tree: Worktree | undefined, scratch: string): Promise<Diff> {
  const own = new Git(tree?.dir ?? dir);
  const [head, index] = await Promise.all([own.commitOf('HEAD'), own.pathOf('--git-path', 'index')]);
  if (!head || !index)
    throw new Refusal(
      'E_NO_REPOSITORY',
      `${dir} is not in a git checkout with a commit.`,
      'There is nothing to compare it with.',
    );
  const base = tree ? await forkPoint(own, tree, head) : head;

  // New files show only once they are in the index, and the real one is the agent's.
  const folder = await mkdtemp(join(scratch, 'diff-'));
  try {
    // git rereads a file that is as new as the index, so the copy must keep its time.
    await cp(index, join(folder, 'index'), { preserveTimestamps: true });
    const git = new Git(own.cwd, { env: { GIT_INDEX_FILE: join(folder, 'index') } });
    await stageAll(git, tree ?? { included: {} }, { namesOnly: true });
    const [stats, patch] = await Promise.all([
      git.list(['diff', ...PLAIN_DIFF, '--numstat', '-z', base, '--', '.']),
      git.bytes(['-c', 'core.quotePath=false', 'diff', ...PLAIN_DIFF, base, '--', '.'], {
        mostBytes: MAX_DIFF_BYTES,
      }),
    ]);
    const count = (text: string | undefined): number | null => (text === '-' ? null : Number(text));
    const files = stats.slice(0, MOST_FILES).map((row) => {
      const [added, removed, ...path] = row.split('\t');
      return { path: path.join('\t'), added: count(added), removed: count(removed) };
    });
    const truncated = patch.length > MAX_DIFF_BYTES || stats.length > MOST_FILES;
    return {
      base,
      files,
      patch: patch.subarray(0, MAX_DIFF_BYTES).toString().replaceAll('\0', ''),
      truncated,
    };
  } finally {
    await rm(folder, { recursive: true, force: true });
  }
}
