import type { Closure, Step, StepOutcome, Verdict } from '#protocol';
import { clip } from './markdown.js';

/** What a drive's steps have come to so far. */
export interface Tally {
  steps: number;
  held: number;
  /** The first of each, in words. */
  failedCheck?: string;
  failedStep?: string;
  /** A step that Muster would not or could not run, which says nothing of the app. */
  barredStep?: string;
}

export const NO_STEPS: Tally = { steps: 0, held: 0 };

const APP_FAULTS = ['not_found', 'ambiguous', 'timeout', 'action_failed'];

export function tally(before: Tally, { tool }: Step, { ok, error }: StepOutcome): Tally {
  const steps = before.steps + 1;
  const isCheck = tool === 'browser.assert';
  if (ok) return { ...before, steps, held: before.held + Number(isCheck) };
  const words = `Step ${steps}, ${tool}: ${clip(error?.detail ?? 'it failed', 1000)}`;
  const isFailure = error?.code === 'check_failed' || APP_FAULTS.includes(error?.code ?? '');
  const field = isFailure ? (isCheck ? 'failedCheck' : 'failedStep') : 'barredStep';
  return { [field]: words, ...before, steps };
}

export type Ending = { broke: string } | { isPlan: boolean; closure?: Closure };

/** A plan's goal is met when every step ran. Any other is judged by whoever ends the drive. */
export function judge(sum: Tally, ending: Ending): { ok: boolean; verdict: Verdict; summary: string } {
  const broken = (summary: string): ReturnType<typeof judge> => ({ ok: false, verdict: 'unknown', summary });
  if ('broke' in ending) return broken(ending.broke);
  const { isPlan, closure: { goalMet, summary: said, stopped } = {} } = ending;
  if (stopped) return broken(said ?? 'It was stopped.');
  if (isPlan && sum.barredStep) return broken(sum.barredStep);

  const ended = (verdict: Verdict, ...words: (string | undefined)[]): ReturnType<typeof judge> => ({
    ok: true,
    verdict,
    summary: words.filter(Boolean).join(' '),
  });
  const failedStep = isPlan ? sum.failedStep : undefined;
  if (sum.failedCheck ?? failedStep) return ended('no', failedStep, sum.failedCheck, said);
  if (goalMet === false) return ended('no', said ?? 'The goal was judged unmet.');
  if (!isPlan && !goalMet) return ended('unknown', said ?? 'Nobody has judged the goal.');
  if (sum.held === 0) return ended('unknown', 'No check was made, so nothing is shown.', said);
  return ended('yes', `${sum.held} check${sum.held === 1 ? '' : 's'} held.`, said);
}
