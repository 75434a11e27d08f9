import type { CallArgs, StartSession } from '#protocol';
import type { Run } from './run.js';

/** Handoff, the queue and the cloud anchor all change a branch, so each needs one of Muster's own. */
function wantsWorktree({ worktree, repo, handoff = 'none', followUp, queue, cloud }: StartSession): boolean {
  return worktree || !!repo || handoff !== 'none' || !!followUp || queue || cloud;
}

/** The part of a request that the worker acts on. */
export function launchOf(request: StartSession & { tool: string }): CallArgs<'pane.check'> {
  const { tool, dir, repo, mode, handoff, cloud, budget } = request;
  const meters = budget.costUsd ? 'cost' : budget.tokens ? 'tokens' : undefined;
  return { tool, dir, repo, mode, meters, worktree: wantsWorktree(request) ? { handoff, cloud } : undefined };
}

/** The part that the coordinator acts on. */
export function runOf(request: StartSession): Run {
  const { handoff, followUp, fixCi, unattended, autopilot, rules, budget, queue } = request;
  return {
    asked: wantsWorktree(request) ? { worktree: true, handoff, followUp, fixCi } : undefined,
    autopilot: unattended ? 'at-once' : autopilot ? 'countdown' : undefined,
    rules,
    budget: Object.keys(budget).length > 0 ? budget : undefined,
    queueRun: queue ? { keys: [], failedTicks: 0 } : undefined,
  };
}
