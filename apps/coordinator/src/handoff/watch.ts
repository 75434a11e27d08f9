import { asPrompt, CALLS, type CallOutcome, type CallResult, type Merge } from '#protocol';
import type { Watch } from '../sessions/run.js';
import type { SessionChange } from '../sessions/session-change.js';
import { lookAgain, looking, newPoll, pollState } from './poll.js';

const WATCH_DAYS = 7;
const MOST_FIXES = 2;

type Red = Extract<CallResult<'workspace.watch'>, { state: 'red' }>;

export function beginWatch(change: SessionChange, merges: boolean): void {
  const { run, meta } = change.session;
  if (meta.pr) run.watch = { ...newPoll(change, WATCH_DAYS * 86_400_000), number: meta.pr.number, merges };
}

function look(change: SessionChange, watch: Watch, mergeHead?: string): void {
  const { number, merges, triedHead } = watch;
  const sessionId = change.session.id;
  looking(watch, change.call('workspace.watch', { sessionId, number, merges, triedHead, mergeHead }));
}

export function advanceWatch(change: SessionChange): void {
  const { watch } = change.session.run;
  const state = watch && pollState(change, watch);
  if (!watch || state === 'waiting') return;
  if (state === 'due') return look(change, watch);
  abandonWatch(change, `#${watch.number} is still open after ${WATCH_DAYS} days`);
}

export function endWatch({ session }: SessionChange): void {
  Object.assign(session.run, { watch: undefined, fix: undefined });
}

function reportMerge(change: SessionChange, merge: Merge): void {
  change.append({ kind: 'handoff', outcome: 'done', pushed: false, ...change.session.meta.pr, merge });
}

/** Ends the watch, and has the worker take the merge back from the host. */
export function callOffMerge(change: SessionChange, why: string): void {
  if (!change.session.run.watch) return;
  endWatch(change);
  change.log(`The CI watch stops, as ${why}.`);
  change.call('workspace.disarm', { sessionId: change.session.id });
}

/** With nobody left to look, only a merge that the host has can still happen. */
export function abandonWatch(change: SessionChange, why: string): void {
  const { watch } = change.session.run;
  if (!watch) return;
  endWatch(change);
  change.log(`The CI watch stops, as ${why}.`);
  if (watch.merges) reportMerge(change, { outcome: 'failed', error: why });
}

export function disarmAnswered(change: SessionChange, outcome: CallOutcome): void {
  if (!outcome.ok) return change.log(`GitHub may still merge the pull request. ${outcome.error.detail}`);
  const { handoffResult: last } = change.session.meta;
  const merge = last?.outcome === 'failed' ? undefined : last?.merge;
  if (merge?.outcome === 'merged') return;
  if (CALLS['workspace.disarm'].result.parse(outcome.result).wasMerged)
    reportMerge(change, { outcome: 'merged' });
  else if (merge) reportMerge(change, { outcome: 'withheld', reason: 'called-off' });
}

export function watchAnswered(change: SessionChange, callId: string, outcome: CallOutcome): void {
  const { watch } = change.session.run;
  const seen = outcome.ok
    ? CALLS['workspace.watch'].result.parse(outcome.result)
    : ({ state: 'waiting', why: outcome.error.detail } as const);
  // A merge is a fact, even if the watch was dropped while the worker looked.
  if (seen.state === 'merged') reportMerge(change, { outcome: 'merged' });
  if (watch?.callId !== callId) return;

  switch (seen.state) {
    case 'merged':
      return endWatch(change);
    case 'closed':
      endWatch(change);
      change.append({
        kind: 'handoff',
        outcome: 'skipped',
        reason: 'already-landed',
        detail: `#${watch.number} was closed`,
      });
      return change.log(`#${watch.number} was closed without a merge.`);
    case 'green':
      return look(change, watch, seen.head);
    case 'foreign':
      return withholdForeign(change, watch, seen.head);
    case 'queued':
      watch.merges = false;
      return lookAgain(change, watch, `#${watch.number} is in the merge queue.`);
    case 'refused':
      watch.triedHead = seen.head;
      reportMerge(change, { outcome: 'failed', error: seen.error });
      return lookAgain(change, watch);
    case 'red':
      return checksFailed(change, watch, seen);
    case 'waiting':
      change.session.run.fix = undefined;
      return lookAgain(change, watch, seen.why && `The CI watch waits. ${seen.why}`);
  }
}

/** Nobody has given their word for this commit. The watch goes on, to report what people do with the pull request. */
function withholdForeign(change: SessionChange, watch: Watch, head: string): void {
  lookAgain(change, watch, `#${watch.number} is now at ${head.slice(0, 7)}, which Muster did not push.`);
  if (watch.isWithheld) return;
  Object.assign(watch, { merges: false, isWithheld: true } satisfies Partial<Watch>);
  change.session.run.fix = undefined;
  reportMerge(change, { outcome: 'withheld', reason: 'foreign-commit' });
}

function checksFailed(change: SessionChange, watch: Watch, { head, failing }: Red): void {
  const { run, meta } = change.session;
  const { number } = watch;
  const heads = run.fixes?.number === number ? run.fixes.heads : [];
  const news = `Checks have failed on ${head.slice(0, 7)} of #${number}: ${failing.map(({ name }) => name).join(', ')}.`;
  if (!(run.asked?.fixCi ?? run.worktree?.settings.fixCi) || run.fix) return lookAgain(change, watch, news);
  if (heads.includes(head))
    return lookAgain(change, watch, `${news} The agent has had its try at this commit.`);
  if (heads.length >= MOST_FIXES)
    return lookAgain(change, watch, `${news} The agent has had its ${MOST_FIXES} tries.`);
  if (meta.worktreeRemoved)
    return lookAgain(change, watch, `${news} There is no worktree left to fix them in.`);

  lookAgain(change, watch, news);
  run.fixes = { number, heads: [...heads, head] };
  const list = failing.map(({ name, url }) => `- ${name}${url ? `: ${url}` : ''}`).join('\n');
  run.fix = asPrompt(
    `Checks have failed on your pull request, ${meta.pr?.url}. Fix the cause, then signal ready-for-merge again if the work is complete.\n\n${list}`,
  );
}
