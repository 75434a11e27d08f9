import { Refusal } from '#protocol';
import type { SessionRow } from '../sessions/session-row.js';

/** Muster commits to, pushes and removes only what it made. */
export function requireWorktree({ name, run, meta }: SessionRow): void {
  if (run.worktree && !meta.worktreeRemoved) return;
  throw new Refusal(
    'E_NO_WORKTREE',
    meta.worktreeRemoved
      ? `The worktree of ${name} has been removed.`
      : `${name} has no worktree of its own.`,
    'A session gets one from --worktree, --repo or --project.',
  );
}
