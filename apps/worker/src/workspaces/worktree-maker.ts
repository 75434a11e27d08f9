import { existsSync } from 'node:fs';
import { realpath, rm } from 'node:fs/promises';
import { join, resolve } from 'node:path';
import { Injectable } from '@nestjs/common';
import { makePrivateDir, worktreesDir } from '#home';
import { Refusal, Settings, SETTINGS_FILE, WorktreeFacts, type CallArgs } from '#protocol';
import { WorkerConfig } from '../config.js';
import { Clones, folderName } from './clones.js';
import { Git, GitError, withoutCredentials } from './git.js';
import { copyIncluded, INCLUDE_FILE } from './include.js';
import { runProjectCommand, type SessionEnv } from './project-command.js';
import { pushBranch, remoteOf } from './remote.js';
import { openRepo, openWorkspace } from './roots.js';
import { marksOf } from './secrets.js';
import { readPlans, readSettings, sourceOfCheckout, sourceOfClone, type Source } from './source.js';
import type { Worktree } from './worktree.js';
import { Worktrees } from './worktrees.js';

type Wish = Pick<CallArgs<'pane.check'>, 'dir' | 'repo' | 'worktree' | 'parentId'>;

/** Makes a session's worktree and branch, ready for its agent. */
@Injectable()
export class WorktreeMaker {
  constructor(
    private readonly config: WorkerConfig,
    private readonly clones: Clones,
    private readonly worktrees: Worktrees,
  ) {}

  /** Refuses what can be seen to fail without the network. */
  async check(wish: Wish): Promise<void> {
    await (wish.repo ? openRepo(wish.repo, this.config) : readSettings(await this.checkoutOf(wish)));
  }

  /** Gives the folder to start the agent in. What fails leaves nothing behind. */
  async make(sessionId: string, wish: Wish, env: SessionEnv): Promise<{ tree: Worktree; cwd: string }> {
    const { signal } = this.worktrees.stopOf(sessionId);
    const repo = wish.repo && (await openRepo(wish.repo, this.config));
    const source = repo
      ? await sourceOfClone(await this.clones.fetch(repo, signal), repo)
      : await this.checkoutOf(wish);

    let tree = this.worktrees.get(sessionId);
    if (!tree?.isReady) {
      // A crash has cut an earlier try short, before any agent was in it.
      if (tree) await this.discard(tree);
      tree = await this.plan(sessionId, source, wish);
      try {
        await this.fill(tree, source, env, signal);
        if (wish.worktree?.cloud) await this.anchor(tree, signal);
        this.worktrees.amend(tree, { isReady: true });
      } catch (error) {
        await this.discard(tree);
        if (!(error instanceof GitError)) throw error;
        throw new Refusal(
          'E_SETUP_FAILED',
          `The worktree could not be made: ${error.message}.`,
          'Fix that, and start again.',
        );
      }
    }
    const cwd = resolve(tree.dir, source.prefix);
    return { tree, cwd: existsSync(cwd) ? cwd : tree.dir };
  }

  async factsOf({ gitDir, anchor, settings }: Worktree): Promise<WorktreeFacts> {
    const url = (await remoteOf(new Git(gitDir)))?.url;
    return WorktreeFacts.parse({ repo: url ? withoutCredentials(url) : null, anchor, settings });
  }

  /** Only for one that no agent has been in. */
  async discard(tree: Worktree): Promise<void> {
    const git = new Git(tree.gitDir);
    await rm(tree.dir, { recursive: true, force: true, maxRetries: 5 });
    await this.worktrees.lines.run(tree.gitDir, async () => {
      await git.ask(['worktree', 'remove', '--force', '--force', tree.dir]);
      await git.ask(['branch', '-D', tree.branch]);
    });
    this.worktrees.forget(tree);
  }

  private async checkoutOf({ dir }: Wish): Promise<Source> {
    const source = await sourceOfCheckout(await openWorkspace(dir, this.config));
    // The worktree has all of the repository in it.
    await openWorkspace(source.checkout, this.config);
    return source;
  }

  private async plan(sessionId: string, source: Source, { parentId }: Wish): Promise<Worktree> {
    const { gitDir, checkout } = source;
    const outer = checkout === undefined ? undefined : this.worktrees.around(checkout);
    const folder = await realpath(makePrivateDir(worktreesDir(this.config.dir)));
    const tree: Worktree = {
      sessionId,
      dir: join(folder, this.familyOf(gitDir), sessionId),
      prefix: source.prefix,
      gitDir,
      branch: `muster-${sessionId}`,
      // Another session's branch is no base: its agent writes it.
      base: outer ? { ...outer.base, sha: source.base.sha } : source.base,
      settings: outer?.settings ?? (await this.settingsOf(sessionId, source, parentId)),
      included: {},
    };
    const kin = outer ?? (parentId === undefined ? undefined : this.worktrees.get(parentId));
    tree.plans = kin?.settings === tree.settings ? kin.plans : await readPlans(source, tree.settings);
    this.worktrees.amend(tree, {});
    return tree;
  }

  /** A repository's worktrees share a parent folder, which a tool can be told to trust once. */
  private familyOf(gitDir: string): string {
    const home = gitDir.replace(/\/\.git$/, '');
    return folderName(home.replace(/-[0-9a-f]{12}$/, ''), home);
  }

  /** An agent can make a repository of its own, so a child gets no commands or permissions from a new one. */
  private async settingsOf(
    sessionId: string,
    source: Source,
    parentId: string | undefined,
  ): Promise<Settings> {
    const parents = parentId === undefined ? undefined : this.worktrees.get(parentId);
    if (parents?.gitDir === source.gitDir) return parents.settings;
    const settings = await readSettings(source);
    const { setup, check, serve, allow, deny, instructions } = settings;
    if (!parentId) return settings;
    if (setup ?? check ?? serve ?? allow[0])
      this.worktrees.log(
        { sessionId },
        `An agent chose this repository, so the commands and allow rules of ${SETTINGS_FILE} are not used.`,
      );
    return Settings.parse({ deny, instructions, dangerWords: settings.dangerWords });
  }

  private async fill(
    tree: Worktree,
    { checkout }: Source,
    env: SessionEnv,
    signal: AbortSignal,
  ): Promise<void> {
    const { gitDir, dir, branch, base, settings } = tree;
    const add = ['worktree', 'add', '--quiet', '--no-track', '-b', branch, dir, base.sha];
    const inLine = (): Promise<string> =>
      this.worktrees.lines.run(gitDir, () => new Git(gitDir, { signal }).run(add), signal);
    await this.clones.lines.run(gitDir, inLine, signal);

    if (checkout) {
      const included = await copyIncluded(checkout, dir);
      this.worktrees.amend(tree, { included, includedMarks: await marksOf(dir, included) });
    } else if (existsSync(join(dir, INCLUDE_FILE)))
      this.worktrees.log(tree, `Nothing is copied for ${INCLUDE_FILE}, as a clone has no ignored files.`);

    if (!settings.setup) return;
    this.worktrees.log(tree, `Setting up with \`${settings.setup}\`.`);
    const { ok, output } = await runProjectCommand(settings.setup, tree, env, signal);
    if (ok) return;
    throw new Refusal(
      'E_SETUP_FAILED',
      `The set-up command \`${settings.setup}\` failed: ${output.slice(-1000).toWellFormed() || 'it printed nothing'}.`,
      `Fix the cause, or \`setup\` in ${SETTINGS_FILE}.`,
    );
  }

  /** An empty commit that only this run has, for an outside agent to start from. */
  private async anchor(tree: Worktree, signal: AbortSignal): Promise<void> {
    const git = new Git(tree.dir, { signal });
    const remote = await remoteOf(git);
    if (!remote) throw new GitError('a cloud run needs a remote, and the repository has none');
    const { sessionId, branch, base } = tree;
    // With the base's date, a repeat after a crash makes the same commit.
    const date = await git.run(['log', '-1', '--no-show-signature', '--format=%cI', base.sha]);
    const anchor = await git.run(
      [
        ...(await git.identity()),
        'commit-tree',
        '-p',
        base.sha,
        '-m',
        `Start the run ${sessionId}`,
        `${base.sha}^{tree}`,
      ],
      { env: { GIT_AUTHOR_DATE: date, GIT_COMMITTER_DATE: date } },
    );
    await git.run(['update-ref', `refs/heads/${branch}`, anchor]);
    await pushBranch(git, remote, branch, anchor);
    this.worktrees.amend(tree, { anchor, pushed: anchor });
  }
}
