import { isDeepStrictEqual } from 'node:util';
import {
  describeIssues,
  Plan,
  TOOL_SESSION_LIMITS,
  type Step,
  type StepFault,
  type StepOutcome,
} from '#protocol';
import type { DrivenPage } from '../browser/contract.js';

export function failed(code: StepFault, detail: string): StepOutcome {
  return { ok: false, error: { code, detail } };
}

export class OutOfSteps extends Error {}

/** Runs steps on a page, within the drive's budget. */
export class StepRunner {
  private left: number;

  /** `confirmed` are the steps that a person has accepted. `count` hears of each step that reaches the page. */
  constructor(
    private readonly page: DrivenPage,
    private readonly maxSteps: number,
    private readonly confirmed: Step[],
    private readonly count: (step: Step, outcome: StepOutcome) => void,
  ) {
    this.left = Math.min(maxSteps, TOOL_SESSION_LIMITS.MAX_CALLS);
  }

  /** Throws when there is no room for another. */
  requireRoom(): void {
    if (this.left <= 0) throw new OutOfSteps(`It ran out of its ${this.maxSteps} steps.`);
  }

  run(step: Step): Promise<StepOutcome> {
    const isConfirmed = this.confirmed.some((each) => isDeepStrictEqual(each, step));
    return step.tool === 'flow.replay' ? this.replay(step, isConfirmed) : this.onPage(step, isConfirmed);
  }

  private async onPage(step: Step, isConfirmed: boolean): Promise<StepOutcome> {
    this.left--;
    const outcome = await this.page.run(step, isConfirmed);
    this.count(step, outcome);
    return outcome;
  }

  private async replay(step: Step, isConfirmed: boolean): Promise<StepOutcome> {
    const { data: plan, error } = Plan.safeParse(step.args.plan);
    if (error || plan.steps.length > this.left) {
      const outcome = failed(
        'invalid_args',
        error
          ? `plan: ${describeIssues(error.issues)}.`
          : `The plan has more steps than the ${this.left} that are left.`,
      );
      this.left--;
      this.count(step, outcome);
      return outcome;
    }
    const outcomes: StepOutcome[] = [];
    for (const each of plan.steps) outcomes.push(await this.onPage(each, isConfirmed));
    const steps = outcomes.map(({ ok, error: fault }, at) => ({
      tool: plan.steps[at]!.tool,
      ok,
      error: fault,
    }));
    const first = outcomes.find(({ ok }) => !ok);
    return { ok: !first, error: first?.error, result: { steps } };
  }
}
