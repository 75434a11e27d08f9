import { createHash } from 'node:crypto';
import { existsSync } from 'node:fs';
import { cp, lstat, readFile, readlink } from 'node:fs/promises';
import { join } from 'node:path';
import { Git } from './git.js';
import { isLeaving, type Worktree } from './worktree.js';

export const INCLUDE_FILE = '.worktreeinclude';

/** Null for a file that is gone. */
export async function digestOf(path: string): Promise<string | null> {
  const stats = await lstat(path).catch(() => null);
  if (!stats || stats.isDirectory()) return null;
  const content = await (stats.isSymbolicLink() ? readlink(path) : readFile(path));
  return createHash('sha256').update(content).digest('base64url').slice(0, 16);
}

/** Copies the files that both the checkout's `.worktreeinclude` lists and git ignores. */
export async function copyIncluded(checkout: string, dir: string): Promise<Worktree['included']> {
  if (!existsSync(join(checkout, INCLUDE_FILE))) return {};
  const git = new Git(checkout);
  const listed = await git.list([
    'ls-files',
    '-z',
    '--others',
    '--ignored',
    `--exclude-from=${INCLUDE_FILE}`,
  ]);
  // The dot keeps a leading colon from being read as magic.
  const input = listed.map((path) => `./${path}\0`).join('');
  const ignored = (await git.ask(['check-ignore', '-z', '--stdin'], { input })) ?? '';

  const included: [string, string][] = [];
  for (const path of ignored
    .split('\0')
    .slice(0, -1)
    .map((each) => each.slice(2))) {
    const digest = await digestOf(join(checkout, path));
    if (!digest || existsSync(join(dir, path))) continue;
    await cp(join(checkout, path), join(dir, path), { verbatimSymlinks: true });
    included.push([path, digest]);
  }
  return Object.fromEntries(included);
}

/**
 * Stages every change but the copied files, even if the agent has stopped git from ignoring them. git holds each
 * file against each path that it is given, so only the exceptions are named.
 */
export async function stageAll(
  git: Git,
  { included, leavings }: Pick<Worktree, 'included' | 'leavings'>,
  { namesOnly = false } = {},
): Promise<void> {
  const isIncluded = (path: string): boolean => Object.hasOwn(included, path);
  const withPaths = (args: string[], pathspecs: string[]): Promise<string> =>
    git.run([...args, '--pathspec-from-file=-', '--pathspec-file-nul'], { input: pathspecs.join('\0') });

  const untracked = await git.list(['ls-files', '-z', '--others', '--exclude-standard']);
  const left = untracked.filter((path) => isIncluded(path) || isLeaving({ dir: git.cwd, leavings }, path));
  // git refuses a repository within that has no commit. That fails a commit, and need not fail a look.
  for (const inner of untracked.filter((path) => namesOnly && path.endsWith('/')))
    if (!(await new Git(join(git.cwd, inner)).commitOf('HEAD'))) left.push(inner.slice(0, -1));
  const add = ['add', ...(namesOnly ? ['--intent-to-add'] : [])];
  // A folder that is itself ignored has no new files, and git refuses its name.
  if (untracked.length === left.length) await git.run([...add, '--update']);
  else await withPaths([...add, '--all'], ['.', ...left.map((path) => `:(exclude,literal)${path}`)]);

  if (Object.keys(included).length === 0) return;
  const staged = (await git.list(['diff-index', '--cached', '--name-only', '-z', 'HEAD', '--'])).filter(
    isIncluded,
  );
  if (staged.length > 0) await withPaths(['--literal-pathspecs', 'reset', '--quiet'], staged);
}
