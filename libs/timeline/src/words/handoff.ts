import type { Armed, Handoff, Merge, SkipReason } from '#protocol';

const SKIPS: Record<SkipReason, string> = {
  'not-armed': 'nothing is armed',
  'check-failed': "the project's check failed",
  'run-stopped': 'the run did not finish',
  'fake-run': 'the agent is a scripted one',
  'branch-gone': 'its branch is gone',
  'commit-failed': 'its edits could not be committed',
  'no-commits': 'it has nothing that the base lacks',
  'no-remote': 'the repository has no remote',
  'already-open': 'its pull request is already open',
  'already-landed': 'its pull request has had all of this',
  'already-pushed': 'the remote already has it',
};

const WITHHELD: Record<Extract<Merge, { outcome: 'withheld' }>['reason'], string> = {
  'not-ready-for-merge': 'the merge is withheld, as the agent has not signalled ready-for-merge',
  'session-todo-open': "the merge is withheld, as the session's TODO file has open entries",
  'foreign-commit': 'the merge is withheld, as the pull request has a commit that Muster did not push',
  'called-off': 'the merge was called off',
};

export function describeMerge(merge: Merge): string {
  switch (merge.outcome) {
    case 'withheld':
      return WITHHELD[merge.reason];
    case 'auto-armed':
      return 'GitHub merges it once its checks pass';
    case 'watched':
      return 'Muster merges it once its checks pass';
    case 'merged':
      return 'it is merged';
    case 'failed':
      return `the merge was refused: ${merge.error}`;
  }
}

/** Reads on from "The handoff". */
export function describeHandoff(handoff: Handoff): string {
  if (handoff.outcome === 'failed') return `failed at ${handoff.step}: ${handoff.error.replace(/\.$/, '')}`;
  const what =
    handoff.outcome === 'skipped'
      ? `was skipped, as ${SKIPS[handoff.reason]}${handoff.detail ? ` (${handoff.detail})` : ''}`
      : `is done: ${handoff.url ?? 'the branch is pushed'}`;
  return handoff.merge ? `${what} (${describeMerge(handoff.merge)})` : what;
}

/** Whether work that was to go out has not. */
export function isHandoffFault(handoff: Handoff): boolean {
  return (
    handoff.outcome === 'failed' || (handoff.outcome === 'skipped' && handoff.reason === 'commit-failed')
  );
}

export function describeArmed({ push, pr, merge }: Armed): string {
  if (pr) return merge ? 'push, pull request and merge' : 'push and draft pull request';
  return push ? 'push' : 'nothing';
}
