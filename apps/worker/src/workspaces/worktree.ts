import { lstatSync } from 'node:fs';
import { join, relative } from 'node:path';
import type { LockHolder, Settings } from '#protocol';
import type { Git } from './git.js';

/** What the worker remembers of a worktree that it made. It outlasts the folder, for the CI watch. */
export interface Worktree {
  sessionId: string;
  dir: string;
  /** The folder under `dir` that the agent starts in. */
  prefix?: string;
  /** The repository's own folder, which all its worktrees share. */
  gitDir: string;
  branch: string;
  /** Set for as long as a rename is under way. */
  nextBranch?: string;
  base: { branch: string | null; ref: string | null; sha: string };
  /** As the base had them when the worktree was made, whatever has been committed since. */
  settings: Settings;
  /** The text of each of its `plans`, likewise. */
  plans?: string[];
  /** The digest of each ignored file that was copied in, by its path. */
  included: Record<string, string>;
  /** Their paths, by git's id for their content and by the mark of each key in them. */
  includedMarks?: Record<string, string>;
  /** As its tool's profile lists them. */
  leavings?: string[];
  isReady?: boolean;
  anchor?: string;
  /** The outside agent's branch. */
  adopted?: string;
  /** The last commit that Muster saw on the remote. */
  pushed?: string;
  commitFailed?: boolean;
  /** How far one handoff got. */
  attempt?: { id: string; pushes?: boolean; opens?: boolean };
  /** `tip` is the last commit that Muster gave it. */
  pr?: { number: number; remoteUrl: string; autoMerge?: boolean; tip?: string };
  lock?: LockHolder & { author: string };
  removedAt?: number;
}

export function isUnder(path: string, dir: string): boolean {
  return !/^\.\.(\/|$)/.test(relative(dir, path));
}

/** For a file that git does not track. The agent may have started in any subfolder. */
export function isLeaving({ dir, leavings = [] }: Pick<Worktree, 'dir' | 'leavings'>, path: string): boolean {
  return (
    leavings.some((each) => `/${path}`.endsWith(`/${each}`)) &&
    lstatSync(join(dir, path), { throwIfNoEntry: false })?.size === 0
  );
}

/** Where the worktree's own work begins. It moves on when the agent merges or rebases on the base. */
export async function forkPoint(git: Git, { base }: Worktree, tip: string): Promise<string> {
  const refs = [base.ref, base.branch && `refs/remotes/origin/${base.branch}`];
  const tips = await Promise.all(refs.map(async (ref) => ref && git.commitOf(ref)));
  return (await git.ask(['merge-base', tip, base.sha, ...tips.flatMap((sha) => sha ?? [])])) ?? base.sha;
}
