import { execFile } from 'node:child_process';
import { createHash } from 'node:crypto';
import { existsSync } from 'node:fs';
import { basename, join } from 'node:path';
import { promisify } from 'node:util';
import { Injectable } from '@nestjs/common';
import { makePrivateDir, worktreesDir } from '#home';
import { Refusal } from '#protocol';
import { WorkerConfig } from '../config.js';

const GIT_TIMEOUT_MS = 15 * 60_000;

async function git(cwd: string, ...args: string[]): Promise<void> {
  // Nobody is there to type a password, and the other transports can run commands.
  const env = { ...process.env, GIT_TERMINAL_PROMPT: '0', GIT_ALLOW_PROTOCOL: 'http:https:ssh:git:file' };
  await promisify(execFile)('git', args, { cwd, env, timeout: GIT_TIMEOUT_MS, maxBuffer: Infinity });
}

/** One clone of each repository, fetched on demand with this machine's own credentials, and a worktree per session. */
@Injectable()
export class Checkouts {
  /** git takes locks of its own, and fails instead of waiting for them. */
  private readonly lines = new Map<string, Promise<unknown>>();

  constructor(private readonly config: WorkerConfig) {}

  /** A new branch from the tip of the repository's default one. Asking again gives the same worktree. */
  worktreeFor(sessionId: string, repo: string): Promise<string> {
    const made = Promise.allSettled([this.lines.get(repo)]).then(() => this.make(sessionId, repo));
    this.lines.set(repo, made);
    return made;
  }

  private async make(sessionId: string, repo: string): Promise<string> {
    const name = basename(repo, '.git')
      .replace(/[^\w.-]+/g, '-')
      .slice(-40);
    const worktree = join(makePrivateDir(worktreesDir(this.config.dir)), `${name}-${sessionId}`);
    if (existsSync(join(worktree, '.git'))) return worktree;

    const hash = createHash('sha256').update(repo).digest('hex').slice(0, 12);
    const clone = makePrivateDir(join(this.config.dir, 'repos', `${name}-${hash}.git`));
    try {
      await git(clone, 'init', '--quiet', '--bare');
      await git(clone, 'config', 'remote.origin.url', repo);
      await git(clone, 'config', 'remote.origin.fetch', '+refs/heads/*:refs/remotes/origin/*');
      await git(clone, 'fetch', '--quiet', '--prune', 'origin');
      await git(clone, 'remote', 'set-head', 'origin', '--auto');
      await git(
        clone,
        'worktree',
        'add',
        '--quiet',
        '--no-track',
        '-B',
        `muster-${sessionId}`,
        worktree,
        'origin/HEAD',
      );
      return worktree;
    } catch (error) {
      const { stderr, message } = error as { stderr?: string; message: string };
      throw new Refusal(
        'E_REPO_UNREACHABLE',
        `${this.config.machine.name} cannot check out ${repo}: ${(stderr || message).trim().split('\n')[0]}.`,
        "Check the URL, and that the worker's user can clone it without a prompt.",
      );
    }
  }
}
