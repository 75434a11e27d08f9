import type { CallOutcome } from '#protocol';
import { judgeCommand } from '#timeline';
import { rulesOf } from '../sessions/run.js';
import type { SessionChange } from '../sessions/session-change.js';

const RULE_AUTHOR = '(rule)';

/** Answers a dialog that a rule speaks of, once. The worker checks that the same dialog is still showing. */
export function applyRules(change: SessionChange): void {
  const { id: sessionId, choice, run } = change.session;
  if (!choice?.permission || run.ruling?.choiceId === choice.id) return;
  const verdict = judgeCommand(rulesOf(run), choice.permission.command);
  if (!verdict) return;
  const callId = change.call('pane.answer', {
    sessionId,
    choiceId: choice.id,
    optionId: choice.permission[verdict.effect],
    author: RULE_AUTHOR,
    rule: `${verdict.effect} ${verdict.rule}`,
  });
  run.ruling = { choiceId: choice.id, callId };
}

export function rulingAnswered(change: SessionChange, callId: string, outcome: CallOutcome): void {
  const { ruling } = change.session.run;
  if (ruling?.callId !== callId) return;
  ruling.callId = undefined;
  if (!outcome.ok) change.log(`A rule could not answer the dialog. ${outcome.error.detail}`);
}
