import type { CallArgs, CallResult, Merge } from '#protocol';
import { checksVerdict } from '#timeline';
import { HostError, type PrStatus } from '../hosts/code-host.js';
import { Git } from '../workspaces/git.js';
import { readHeads, remoteOf } from '../workspaces/remote.js';
import type { Worktree } from '../workspaces/worktree.js';
import type { Worktrees } from '../workspaces/worktrees.js';
import { hostOf } from './host.js';

type Look = CallResult<'workspace.watch'>;

function verdictOn(status: PrStatus, { settings }: Worktree): ReturnType<typeof checksVerdict> {
  return checksVerdict(status, { hasCi: settings.ci, now: Date.now() });
}

/** The first try at an authorised merge of the commit `tip`. */
export async function beginMerge(
  worktrees: Worktrees,
  tree: Worktree,
  base: string,
  tip: string,
): Promise<Merge> {
  const pr = tree.pr!;
  const host = hostOf(pr.remoteUrl);
  const noteAuto = (autoMerge: boolean): void => worktrees.amend(tree, { pr: { ...pr, autoMerge } });
  try {
    const status = await host.status(pr.number);
    if (status.state === 'merged') return { outcome: 'merged' };
    if (status.isDraft) await host.markReady(pr.number);
    const verdict = status.head === tip ? verdictOn(status, tree) : 'pending';

    // Auto-merge waits for required checks alone, so with none it would merge at once.
    if (verdict !== 'green' && (await host.requiresChecks(base))) {
      noteAuto(true);
      if (await host.armAutoMerge(pr.number, tip)) return { outcome: 'auto-armed' };
      noteAuto(false);
    }
    if (verdict !== 'green') return { outcome: 'watched' };
    if ((await host.merge(pr.number, tip)) === 'merged') return { outcome: 'merged' };
    noteAuto(true);
    return { outcome: 'auto-armed' };
  } catch (error) {
    if (!(error instanceof HostError)) throw error;
    return error.isPassing ? { outcome: 'watched' } : { outcome: 'failed', error: error.message };
  }
}

export async function watchOnce(
  worktrees: Worktrees,
  tree: Worktree,
  { number, merges, triedHead, mergeHead }: CallArgs<'workspace.watch'>,
): Promise<Look> {
  const pr = tree.pr!;
  const host = hostOf(pr.remoteUrl);
  let merging: string | undefined;
  try {
    const status = await host.status(number);
    const { state, head, failing, checks, isDraft } = status;
    if (state !== 'open') return { state };
    if (head && head !== pr.tip) return await otherHead(worktrees, tree, head);
    const verdict = verdictOn(status, tree);
    if (verdict === 'red' && head) return { state: 'red', head, failing };
    if (checks === 'none' && tree.settings.ci)
      return {
        state: 'waiting',
        why: 'No check has reported. A repository with no CI says `ci: false` in its settings.',
      };
    if (isDraft) return { state: 'waiting', why: 'The pull request is a draft.' };
    if (verdict !== 'green' || !merges || !head || head === triedHead) return { state: 'waiting' };
    if (head !== mergeHead) return { state: 'green', head };

    merging = head;
    if ((await host.merge(number, head)) === 'merged') return { state: 'merged' };
    worktrees.amend(tree, { pr: { ...pr, autoMerge: true } });
    return { state: 'queued' };
  } catch (error) {
    if (!(error instanceof HostError)) throw error;
    return merging && !error.isPassing
      ? { state: 'refused', head: merging, error: error.message }
      : { state: 'waiting', why: error.message };
  }
}

/** Only the commit that Muster pushed has anyone's word. */
async function otherHead(worktrees: Worktrees, tree: Worktree, head: string): Promise<Look> {
  // The host's API can show the commit before a push for a while after it. Git's own answer is not late.
  const git = new Git(tree.gitDir);
  const remote = await remoteOf(git);
  const heads = remote && (await readHeads(git, remote, [tree.branch]).catch(() => null));
  if (heads?.tips.get(tree.branch) === tree.pr!.tip) return { state: 'waiting' };
  return (await disarm(worktrees, tree)).wasMerged ? { state: 'merged' } : { state: 'foreign', head };
}

export async function disarm(worktrees: Worktrees, tree: Worktree): Promise<CallResult<'workspace.disarm'>> {
  const { pr } = tree;
  if (!pr?.autoMerge) return { wasMerged: false };
  const host = hostOf(pr.remoteUrl);
  await host.disarmAutoMerge(pr.number);
  worktrees.amend(tree, { pr: { ...pr, autoMerge: false } });
  return { wasMerged: (await host.status(pr.number)).state === 'merged' };
}
