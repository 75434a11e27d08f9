import { newId } from '#protocol';
import { AUTO_ACCEPT_MS, type Question } from '#timeline';
import type { Run } from '../sessions/run.js';
import type { SessionChange } from '../sessions/session-change.js';
import { restateStatus } from '../sessions/session-rules.js';

function acceptTime({ session, now }: SessionChange, question: Question): string | undefined {
  const { autopilot } = session.run;
  const wait = autopilot === 'at-once' ? 0 : (question.autoAcceptMs ?? AUTO_ACCEPT_MS);
  return autopilot && new Date(now.getTime() + wait).toISOString();
}

/** It takes the place of any question that is still open. */
export function askQuestion(change: SessionChange, question: Question, from: 'agent' | 'queue'): void {
  const { run } = change.session;
  if (run.question) change.append({ kind: 'choice-withdrawn', id: run.question.id });
  const choice = { ...question, id: newId('choice'), autoAcceptAt: acceptTime(change, question) };
  run.question = { ...choice, from };
  change.append({ kind: 'choice', ...choice });
  restateStatus(change);
}

export function withdrawQuestion(change: SessionChange): void {
  const { run } = change.session;
  if (!run.question) return;
  change.append({ kind: 'choice-withdrawn', id: run.question.id });
  run.question = undefined;
  restateStatus(change);
}

/** A prompt that comes while the agent's question is open is the answer, in a person's own words. */
export function promptCame(change: SessionChange, turnId: string): void {
  const { run } = change.session;
  run.questionsInRow = undefined;
  if (run.question?.from !== 'agent') return;
  run.firstTurn = turnId;
  withdrawQuestion(change);
}

/** An open question's countdown starts or stops with it. */
export function setAutopilot(change: SessionChange, autopilot: Run['autopilot']): void {
  const { run } = change.session;
  run.autopilot = autopilot;
  if (run.question) run.question.autoAcceptAt = acceptTime(change, run.question);
}
