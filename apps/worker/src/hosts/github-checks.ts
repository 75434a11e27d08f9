import type { PrStatus } from './code-host.js';
import type { BranchRules, Check } from './github-queries.js';

export type Verdict = Pick<PrStatus, 'checks' | 'failing'>;

// Any other state is pending, including one that GitHub adds later.
const PASSED = new Set(['SUCCESS', 'NEUTRAL', 'SKIPPED']);
const FAILED = new Set(['FAILURE', 'ERROR', 'CANCELLED', 'TIMED_OUT', 'ACTION_REQUIRED', 'STARTUP_FAILURE']);

/** The names of the checks that branch protection or a ruleset requires. */
export function requiredChecks(branch: BranchRules | null): string[] {
  const protection = branch?.branchProtectionRule;
  return [
    ...(branch?.refUpdateRule?.requiredStatusCheckContexts ?? []),
    ...(protection?.requiresStatusChecks ? (protection.requiredStatusCheckContexts ?? []) : []),
    ...(branch?.rules?.nodes ?? []).flatMap(
      (rule) => rule?.parameters?.requiredStatusChecks?.map(({ context }) => context) ?? [],
    ),
  ];
}

/** `isComplete` is false when some checks could not be read. */
export function judge(all: Check[], required: string[], isComplete: boolean): Verdict {
  const checks = latest(all);
  const failing = checks
    .filter(({ state }) => FAILED.has(state ?? ''))
    .map(({ name, url }) => ({ name, url: url || null }));
  if (failing.length > 0) return { checks: 'red', failing };

  // A required check is not listed until it starts.
  const isAwaited = required.some((name) => !checks.some((check) => check.name === name));
  if (!isComplete || isAwaited || !checks.every(hasPassed)) return { checks: 'pending', failing };
  return { checks: checks.length > 0 ? 'green' : 'none', failing };
}

function hasPassed({ state, checkSuite }: Check): boolean {
  // A job that needs another is not listed until that one ends, so only its workflow shows that more will come.
  const isWorkflowRunning = checkSuite?.workflowRun && checkSuite.status !== 'COMPLETED';
  return PASSED.has(state ?? '') && !isWorkflowRunning;
}

/** A commit keeps the runs that later ones replaced, such as those that a concurrency group cancelled. */
function latest(checks: Check[]): Check[] {
  const oldestFirst = checks.toSorted((a, b) => (a.databaseId ?? 0) - (b.databaseId ?? 0));
  return [...new Map(oldestFirst.map((check) => [identity(check), check])).values()];
}

function identity({ name, checkSuite }: Check): string {
  const run = checkSuite?.workflowRun;
  return JSON.stringify([name, run ? [run.workflow.id, run.event] : checkSuite?.id]);
}
