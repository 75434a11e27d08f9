import { realpath } from 'node:fs/promises';
import { posix } from 'node:path';
import { decodeText, parsePlan, Refusal, Settings, SETTINGS_FILE } from '#protocol';
import { YamlFile } from '#tools';
import { Git } from './git.js';
import type { Worktree } from './worktree.js';

const MOST_BYTES = 256 * 1024;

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

/** From the base's commit, never from a working folder that an agent can write. Null when it has no such file. */
async function readCommitted({ gitDir, base }: Source, path: string): Promise<Buffer | null> {
  const git = new Git(gitDir);
  const inside = posix.normalize(path);
  if (/^(?:\/|\.\.(?:\/|$))/.test(inside)) return null;
  const entries = await git.list(['--literal-pathspecs', 'ls-tree', '-z', base.sha, '--', inside]);
  const sha = entries.find((entry) => entry.endsWith(`\t${inside}`))?.match(/^\d+ blob (\w+)/)?.[1];
  return sha ? git.bytes(['cat-file', 'blob', sha], { mostBytes: MOST_BYTES }) : null;
}

/** Whatever `read` finds wrong is for the repository's owner to fix. */
function asSettings<T>({ base }: Source, read: () => T): T {
  try {
    return read();
  } catch (error) {
    const fix = `Commit the fix to ${base.branch ?? 'the base'}.`;
    throw new Refusal('E_SETTINGS_INVALID', (error as Error).message, fix);
  }
}

function textOf(bytes: Buffer, path: string): string {
  if (bytes.length > MOST_BYTES) throw new Error(`${path}: is over the limit of 256 KB; shorten it.`);
  return decodeText(bytes, path);
}

/** Less the fields that have no value, as a list has once all its items are commented out. */
function filledIn(value: unknown): unknown {
  if (typeof value !== 'object' || Array.isArray(value)) return value;
  return Object.fromEntries(Object.entries(value!).filter(([, field]) => field !== null));
}

export function parseSettings(bytes: Buffer): Settings {
  const file = new YamlFile(SETTINGS_FILE, textOf(bytes, SETTINGS_FILE));
  const settings = file.check(Settings, filledIn(file.value));
  if (settings.plans.length > 0 && !settings.serve)
    throw file.fault(['plans'], 'need an app to drive; add `serve`, which starts it');
  return settings;
}

export async function readSettings(source: Source): Promise<Settings> {
  const bytes = await readCommitted(source, SETTINGS_FILE);
  return bytes ? asSettings(source, () => parseSettings(bytes)) : Settings.parse({});
}

export function readPlans(source: Source, { plans }: Settings): Promise<string[]> {
  const read = async (path: string): Promise<string> => {
    const bytes = await readCommitted(source, path);
    return asSettings(source, () => {
      if (!bytes)
        throw new Error(
          `${SETTINGS_FILE}: plans: ${path} is not a committed file; add it, or correct the path.`,
        );
      return JSON.stringify(parsePlan(textOf(bytes, path), path));
    });
  };
  return Promise.all(plans.map(read));
}
