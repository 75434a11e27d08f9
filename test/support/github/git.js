import { execFileSync } from 'node:child_process';
import { mkdtempSync, rmSync } from 'node:fs';

const env = {
  PATH: process.env.PATH,
  GIT_CONFIG_NOSYSTEM: '1',
  GIT_AUTHOR_NAME: 'GitHub',
  GIT_AUTHOR_EMAIL: 'github@localhost',
  GIT_COMMITTER_NAME: 'GitHub',
  GIT_COMMITTER_EMAIL: 'github@localhost',
};

export function git(cwd, ...args) {
  return execFileSync('git', args, { cwd, env, encoding: 'utf8', stdio: 'pipe' }).trim();
}

export function tip(bare, branch) {
  try {
    return git(bare, 'show-ref', '--verify', '--hash', `refs/heads/${branch}`);
  } catch {
    return null;
  }
}

/** The new commit on `base`, or null on a conflict. */
export function squash(bare, base, head, message) {
  const clone = mkdtempSync(`${bare}-merge-`);
  try {
    git(clone, 'clone', '--shared', `--branch=${base}`, bare, '.');
    try {
      git(clone, 'merge', '--squash', head);
    } catch {
      return null;
    }
    git(clone, 'commit', '--allow-empty', `--message=${message}`);
    git(clone, 'push', 'origin', 'HEAD');
    return tip(bare, base);
  } finally {
    rmSync(clone, { recursive: true, force: true });
  }
}
