import { Refusal, type CallResult } from '#protocol';
import type { Previews } from './previews.js';
import { runProjectCommand, type SessionEnv } from './project-command.js';
import type { Worktree } from './worktree.js';
import type { Worktrees } from './worktrees.js';

/** The project's command, and then, where there are plans to drive, whether the app starts at all. */
export async function runCheck(
  tree: Worktree,
  env: SessionEnv,
  worktrees: Worktrees,
  previews: Previews,
): Promise<CallResult<'workspace.check'>> {
  const {
    settings: { check },
    plans = [],
    sessionId,
  } = tree;
  const ran = check
    ? await runProjectCommand(check, tree, env, worktrees.stopOf(sessionId).signal)
    : { ok: true, output: '' };
  if (!ran.ok || plans.length === 0) return { ...ran, plans: [] };
  try {
    await previews.start(tree, env);
    return { ...ran, plans };
  } catch (error) {
    if (error instanceof Refusal)
      return { ok: false, output: `The app does not start. ${error.message}`, plans: [] };
    throw error;
  }
}
