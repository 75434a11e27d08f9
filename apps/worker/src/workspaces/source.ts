import { realpath } from 'node:fs/promises';
import { posix } from 'node:path';
import { MAX_PLAN_CHARACTERS, parsePlan, Refusal, Settings, SETTINGS_FILE } from '#protocol';
import { YamlSource } from '#tools';
import { Git } from './git.js';
import type { Worktree } from './worktree.js';

const MOST_SETTINGS_BYTES = 256 * 1024;

/** What a worktree is made from. */
export interface Source extends Pick<Worktree, 'gitDir' | 'base'> {
  /** The checkout that holds the files for `.worktreeinclude`, where there is one. */
  checkout?: string;
  /** The folder under it that the session was started in. */
  prefix: string;
}

/** The branch that is checked out there, at its last commit. */
export async function sourceOfCheckout(dir: string): Promise<Source> {
  const git = new Git(dir);
  const [checkout, gitDir, prefix, sha, branch] = await Promise.all([
    git.ask(['rev-parse', '--show-toplevel']),
    git.pathOf('--git-common-dir'),
    git.ask(['rev-parse', '--show-prefix']),
    git.commitOf('HEAD'),
    git.currentBranch(),
  ]);
  if (!checkout || !gitDir || !sha) {
    throw new Refusal(
      'E_NO_REPOSITORY',
      `${dir} is ${checkout ? 'in a repository with no commit' : 'not in a git checkout'}, so no worktree can be made of it.`,
      checkout ? 'Commit something first.' : 'Give the --dir of a checkout, or a --repo.',
    );
  }
  const base = { branch, ref: branch && `refs/heads/${branch}`, sha };
  return { checkout, gitDir: await realpath(gitDir), prefix: prefix ?? '', base };
}

export async function sourceOfClone(gitDir: string, repo: string): Promise<Source> {
  const git = new Git(gitDir);
  const ref = await git.run(['symbolic-ref', 'refs/remotes/origin/HEAD']);
  const base = { branch: ref.replace('refs/remotes/origin/', ''), ref, sha: (await git.commitOf(ref))! };
  const isCheckout =
    repo.startsWith('/') && (await new Git(repo).ask(['rev-parse', '--show-toplevel'])) === repo;
  return { gitDir: await realpath(gitDir), base, prefix: '', checkout: isCheckout ? repo : undefined };
}

/** From the base's commit, never from a working folder that an agent can write. */
export async function readSettings({ gitDir, base }: Source): Promise<Settings> {
  const git = new Git(gitDir);
  if ((await git.run(['ls-tree', base.sha, '--', SETTINGS_FILE])) === '') return Settings.parse({});
  const bytes = await git.bytes(['cat-file', 'blob', `${base.sha}:${SETTINGS_FILE}`], {
    mostBytes: MOST_SETTINGS_BYTES,
  });
  try {
    if (bytes.length > MOST_SETTINGS_BYTES) throw new Error(`${SETTINGS_FILE} is over the limit of 256 KB`);
    const text = new TextDecoder('utf-8', { fatal: true }).decode(bytes);
    return new YamlSource({ path: SETTINGS_FILE, text }, "a project's settings").parse(Settings);
  } catch (error) {
    const why = error instanceof TypeError ? `${SETTINGS_FILE} is not UTF-8` : (error as Error).message;
    throw new Refusal(
      'E_SETTINGS_INVALID',
      `${why}.`,
      `Fix it, and commit it to ${base.branch ?? 'the base'}.`,
    );
  }
}

export async function readPlans({ gitDir, base }: Source, { plans, serve }: Settings): Promise<string[]> {
  const refuse = (why: string): Refusal =>
    new Refusal(
      'E_SETTINGS_INVALID',
      `${SETTINGS_FILE}: plans: ${why}.`,
      `Fix it, and commit it to ${base.branch ?? 'the base'}.`,
    );
  if (plans.length > 0 && !serve) throw refuse('they need `serve`, which starts the app');
  const git = new Git(gitDir, { mostBytes: 4 * MAX_PLAN_CHARACTERS });
  const read = async (path: string): Promise<string> => {
    const text = await git.ask(['cat-file', 'blob', `${base.sha}:${posix.normalize(path)}`]);
    if (text === null) throw refuse(`${path} is not a committed file`);
    return JSON.stringify(parsePlan(text, path));
  };
  return Promise.all(plans.map(read));
}
