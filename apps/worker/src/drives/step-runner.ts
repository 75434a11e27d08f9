import { isDeepStrictEqual } from 'node:util';
import { describeIssues, hideTyped, Plan, type Step, type StepFault, type StepOutcome } from '#protocol';
import type { DrivenPage } from '../browser/contract.js';
import type { Seal } from './seal.js';

const FOREIGN_SEAL =
  'Its password was sealed on another machine. Run the plan there, or write the password into the plan.';

export function failed(code: StepFault, detail: string): StepOutcome {
  return { ok: false, error: { code, detail } };
}

/** `step` is the step as it may be kept: a password is sealed, and what could not be typed is hidden. */
export type Ran = StepOutcome & { step: Step };

export interface Terms {
  maxSteps: number;
  /** The steps that a person has accepted. */
  confirmed: Step[];
  seal: Seal;
  /** Hears of each step that uses up the budget. Those of a replay count one by one. */
  count: (ran: Ran) => void;
}

/** Runs steps on a page, within the drive's budget. */
export class StepRunner {
  private used = 0;

  constructor(
    private readonly page: DrivenPage,
    private readonly terms: Terms,
  ) {}

  get left(): number {
    return this.terms.maxSteps - this.used;
  }

  async run(step: Step): Promise<Ran> {
    const isConfirmed = this.terms.confirmed.some((each) => isDeepStrictEqual(each, step));
    if (step.tool === 'flow.replay') return this.replay(step, isConfirmed);
    return this.counted(await this.onPage(step, isConfirmed));
  }

  private counted(ran: Ran): Ran {
    this.used++;
    this.terms.count(ran);
    return ran;
  }

  private async onPage(step: Step, isConfirmed: boolean): Promise<Ran> {
    const { page, terms } = this;
    const withValue = (value: string): Step => ({ ...step, args: { ...step.args, value } });
    const given = step.args.value;
    const value = typeof given === 'string' ? terms.seal.open(given) : undefined;
    if (value === null) return { ...failed('invalid_args', FOREIGN_SEAL), step };
    if (value && value !== given) page.secrets.addPassword(value);

    const outcome = await page.run(value ? withValue(value) : step, isConfirmed);
    // Where the field was not found, nobody can say that it was no password field.
    if (!outcome.ok) return { ...outcome, step: step.tool === 'browser.assert' ? step : hideTyped(step) };
    const isPassword = value && page.secrets.hasPassword(value);
    return { ...outcome, step: isPassword ? withValue(terms.seal.close(value)) : step };
  }

  private async replay(step: Step, isConfirmed: boolean): Promise<Ran> {
    const refuse = (why: string): Ran =>
      this.counted({ ...failed('invalid_args', why), step: hideTyped(step) });
    const { data: plan, error: fault } = Plan.safeParse(step.args.plan);
    if (fault) return refuse(`plan: ${describeIssues(fault.issues)}.`);
    if (plan.steps.length > this.left)
      return refuse(`The plan has more steps than the ${this.left} that are left.`);

    const all: Ran[] = [];
    for (const [at, each] of plan.steps.entries()) {
      const ran = await this.onPage(each, isConfirmed);
      if (ran.error) ran.error.detail = `In step ${at + 1} of "${plan.name}": ${ran.error.detail}`;
      all.push(this.counted(ran));
    }
    const first = all.find(({ ok }) => !ok);
    return {
      ok: !first,
      error: first?.error,
      result: { steps: all.map(({ step: { tool }, ok, error }) => ({ tool, ok, error })) },
      step: { ...step, args: { plan: { ...plan, steps: all.map((ran) => ran.step) } } },
    };
  }
}
