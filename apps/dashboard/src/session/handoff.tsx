import type { ReactNode } from 'react';
import { ApiError } from '#client';
import type { Session } from '#protocol';
import { describeHandoff } from '#timeline/words';
import { api } from '../api/client.js';
import { useSteering } from '../api/hooks.js';
import { Problem } from '../ui/feedback.js';
import { Tick } from '../ui/form.js';
import { Confirm } from '../ui/modal.js';
import { Section } from '../ui/page.js';

export function Handoff({ session }: { session: Session }): ReactNode {
  const { id, armed, handoff, status, access, activity, branch, worktree } = session;
  const action = useSteering();
  if (!worktree) return null;

  const { push = false, pr = false, merge } = armed ?? {};
  const disabled = access !== 'control' || action.isPending || activity === 'handoff';
  const hasUnsaved = action.error instanceof ApiError && action.error.problem.code === 'E_UNSAVED_WORK';
  const isMerged = handoff?.outcome !== 'failed' && handoff?.merge?.outcome === 'merged';
  return (
    <Section title="Handoff">
      <div className="stack tight">
        <Tick
          checked={push}
          disabled={disabled}
          onChange={() => action.mutate(() => api.arm(id, { push: !push, pr: false }))}
        >
          Push the branch
        </Tick>
        <Tick
          checked={pr}
          disabled={disabled}
          onChange={() => action.mutate(() => api.arm(id, { push: true, pr: !pr }))}
        >
          Open a pull request
        </Tick>
      </div>
      {merge && !isMerged && (
        <p className="note warn">
          A merge is armed. With a pull request, the work lands once the agent says that it is ready and its
          checks pass.
        </p>
      )}
      {handoff && <p>The handoff {describeHandoff(handoff)}</p>}
      {status === 'ended' && (
        <div className="row">
          <button disabled={disabled || !push} onClick={() => action.mutate(() => api.handOff(id))}>
            Hand off now
          </button>
          <Confirm
            label="Merge"
            title={`Merge ${branch}?`}
            disabled={disabled || isMerged}
            onConfirm={() => action.mutate(() => api.handOff(id, true))}
          >
            It is pushed, and lands as a squash once its checks pass.
          </Confirm>
          <Confirm
            label={hasUnsaved ? 'Destroy the work' : 'Remove worktree'}
            title="Remove the worktree and its branch?"
            disabled={disabled}
            onConfirm={() => action.mutate(() => api.removeWorktree(id, hasUnsaved))}
          >
            {hasUnsaved
              ? 'The work that is nowhere else is lost for good.'
              : 'This is refused if it holds work that is nowhere else.'}
          </Confirm>
        </div>
      )}
      <Problem error={action.error} />
    </Section>
  );
}
