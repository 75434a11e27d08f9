import { createHash } from 'node:crypto';
import { realpath } from 'node:fs/promises';
import { basename, join } from 'node:path';
import { Injectable, type OnModuleDestroy } from '@nestjs/common';
import { makePrivateDir } from '#home';
import { inBackground } from '#log';
import { Refusal, type Report } from '#protocol';
import { WorkerConfig } from '../config.js';
import { Store, type Table } from '../store/store.js';
import { Git, GitError } from './git.js';
import { Lines } from './lines.js';

const PROBE_MS = { failing: 5000, working: 10 * 60_000, timeout: 30_000 };

/** A repository that no session has asked for in this long is no longer probed. */
const FORGET_MS = 7 * 86_400_000;

/** Reads like the end of `path`, and differs for each `key`. */
export function folderName(path: string, key: string = path): string {
  const name = basename(path, '.git')
    .replace(/[^\w.-]+/g, '-')
    .slice(-40)
    .replace(/^[.-]+/, '');
  return `${name || 'repo'}-${createHash('sha256').update(key).digest('hex').slice(0, 12)}`;
}

/** One bare clone of each repository, fetched on demand with this machine's own credentials. */
@Injectable()
export class Clones implements OnModuleDestroy {
  /** By a clone's real path. A fetch fails over a worktree that is half made, so making one waits here too. */
  readonly lines = new Lines();

  private readonly usedAt: Table<number>;
  private readonly probes = new Map<string, { nextAt: number; error?: string }>();
  private readonly stopping = new AbortController();

  constructor(
    private readonly config: WorkerConfig,
    store: Store,
  ) {
    this.usedAt = store.table('clone');
  }

  /** Gives the clone's real path, in which `origin/HEAD` is the remote's default branch as it is now. */
  async fetch(repo: string, signal: AbortSignal): Promise<string> {
    // Codex carries its trust in a repository over to a worktree only where the shared folder is named .git.
    const folder = makePrivateDir(join(this.config.dir, 'repos', folderName(repo), '.git'));
    const git = new Git(await realpath(folder), { signal });
    this.usedAt.set(repo, Date.now());
    const error = await this.lines.run(
      git.cwd,
      () =>
        this.reach(repo, async () => {
          if ((await git.ask(['config', '--file', 'config', 'remote.origin.url'])) !== repo) {
            await git.run(['init', '--quiet', '--bare']);
            await git.run(['config', 'remote.origin.fetch', '+refs/heads/*:refs/remotes/origin/*']);
            await git.run(['config', 'remote.origin.url', repo]);
          }
          await git.run(['fetch', '--quiet', '--prune', 'origin']);
          await git.run(['remote', 'set-head', 'origin', '--auto']);
        }),
      signal,
    );
    if (!error) return git.cwd;
    throw new Refusal(
      'E_REPO_UNREACHABLE',
      `${this.config.machine.name} cannot check out ${repo}: ${error}.`,
      "Check the URL, that it has a commit, and that the worker's user can clone it without a prompt.",
    );
  }

  /** As last seen. Asking also begins the probes that are due, so a fault shows, and clears, between runs. */
  unreachable(): Report['unreachable'] {
    this.usedAt.deleteWhere((at) => Date.now() - at > FORGET_MS);
    const git = new Git(this.config.dir, { timeoutMs: PROBE_MS.timeout, signal: this.stopping.signal });
    return [...this.usedAt.rows.keys()].flatMap((repo) => {
      const { nextAt = 0, error } = this.probes.get(repo) ?? {};
      if (nextAt <= Date.now()) {
        this.probes.set(repo, { nextAt: Infinity, error });
        inBackground(
          'probe a remote',
          this.reach(repo, () => git.run(['ls-remote', '--', repo, 'HEAD'])),
        );
      }
      return error ? { repo, error } : [];
    });
  }

  onModuleDestroy(): void {
    this.stopping.abort();
  }

  private async reach(repo: string, work: () => Promise<unknown>): Promise<string | undefined> {
    const error = await work().then(
      () => undefined,
      (fault: unknown) => {
        if (fault instanceof GitError) return fault.message;
        throw fault;
      },
    );
    this.probes.set(repo, { error, nextAt: Date.now() + (error ? PROBE_MS.failing : PROBE_MS.working) });
    return error;
  }
}
