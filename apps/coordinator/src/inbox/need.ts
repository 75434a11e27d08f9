import { HOLD_WORDS, type Need } from '#protocol';
import type { Meta } from '#timeline';
import { describeMerge } from '#timeline/words';
import type { SessionRow } from '../sessions/session-row.js';

/** Why finished work has not gone out. Disarming the session, or removing its worktree, lets that be. */
function stuckWork({ handoff: armed, handoffResult: result, worktreeRemoved }: Meta): string | null {
  if (!result || !armed?.push || worktreeRemoved) return null;
  if (result.outcome === 'failed') return `the handoff failed at ${result.step}: ${result.error}`;
  const { merge } = result;
  if (merge?.outcome === 'failed' || (merge?.outcome === 'withheld' && merge.reason === 'foreign-commit'))
    return describeMerge(merge);
  if (result.outcome === 'done') return null;
  if (result.reason === 'check-failed') return "the project's check failed";
  return result.reason === 'commit-failed' ? `its edits could not be committed: ${result.detail}` : null;
}

/** What a session needs of a person, if anything. */
export function needOf(session: SessionRow): { need: Need; reason: string } | null {
  const { status, detail, draft, openTurns, meta, activity, run } = session;
  const choice = session.choice ?? run.question;
  if (activity) return null;
  if (status === 'ended') {
    const reason = stuckWork(meta);
    return reason ? { need: 'handoff', reason } : null;
  }
  if (choice) return { need: 'choice', reason: choice.title };
  if (status === 'unknown' || status === 'limited')
    return { need: status, reason: detail ?? HOLD_WORDS[status] };
  if (status === 'exited' || status === 'lost') return { need: status, reason: detail ?? status };
  if (status === 'idle' && draft && openTurns > 0)
    return { need: 'draft', reason: `a turn is held: ${HOLD_WORDS.draft}` };
  if (status === 'idle' && session.modeTarget && openTurns > 0)
    return { need: 'mode', reason: `a turn is held: ${HOLD_WORDS.mode}` };
  return meta.trouble ? { need: 'failed', reason: meta.trouble } : null;
}
