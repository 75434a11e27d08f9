import { z } from 'zod';
import { BROWSER_TOOLS } from './link/browser-tools.js';
import { MAX_PLAN_CHARACTERS, MAX_STEPS } from './link/drive-spec.js';
import { Step } from './link/tool-session.js';
import { Refusal } from './problem.js';
import { Line, Name } from './text.js';
import { suggest, type Field } from './written/faults.js';
import { JsonFile } from './written/json-file.js';

const PlanStep = z.strictObject({
  tool: Step.shape.tool.describe('A browser tool, such as `browser.act`, or `flow.replay`'),
  args: Step.shape.args.describe("That tool's arguments"),
});

export const Plan = z
  .strictObject({
    name: Line.describe('What the plan shows. It is the goal of a drive that is given no other'),
    steps: z.array(PlanStep).min(1).max(MAX_STEPS).describe('The calls to make, in order'),
  })
  .meta({ id: 'Plan' });
export type Plan = z.infer<typeof Plan>;

/** All that a drive offers. */
export const DRIVE_TOOLS: Record<string, { description: string; args: z.ZodObject }> = {
  ...BROWSER_TOOLS,
  'flow.replay': {
    description: 'Run the steps of a plan, given whole or as the name of a saved one.',
    args: z.strictObject({ plan: z.union([Name, Plan]) }),
  },
};

function checkSteps(file: JsonFile, { steps }: Plan, under: Field, unknownTools: 'refuse' | 'keep'): void {
  for (const [at, { tool, args }] of steps.entries()) {
    const step = [...under, 'steps', at];
    if (!Object.hasOwn(DRIVE_TOOLS, tool)) {
      if (unknownTools === 'keep') continue;
      throw file.fault([...step, 'tool'], `is not a tool; ${suggest(tool, Object.keys(DRIVE_TOOLS))}`);
    }
    file.check(DRIVE_TOOLS[tool]!.args, args, [...step, 'args']);
    if (tool !== 'flow.replay') continue;
    const inner = [...step, 'args', 'plan'];
    // A plan reaches the worker unchanged, and a worker has no saved plans.
    if (typeof args.plan === 'string') throw file.fault(inner, 'names a saved plan; give that plan whole');
    if (unknownTools === 'refuse') checkSteps(file, Plan.parse(args.plan), inner, unknownTools);
  }
}

/**
 * A file is checked in full, while its writer is there to fix it. In a plan from the API, which has no `path`, a
 * step with a tool that this version lacks is left for the worker, which may be newer.
 */
export function parsePlan(text: string, path?: string): Plan {
  const name = path ?? 'plan';
  try {
    if (text.length > MAX_PLAN_CHARACTERS)
      throw new Error(`${name}: is over the limit of ${MAX_PLAN_CHARACTERS} characters; split it.`);
    const file = new JsonFile(name, text);
    const plan = file.check(Plan, file.value);
    checkSteps(file, plan, [], path === undefined ? 'keep' : 'refuse');
    return plan;
  } catch (error) {
    throw new Refusal(
      'E_PLAN_INVALID',
      (error as Error).message,
      'A plan is JSON: {"name": "…", "steps": [{"tool": "browser.act", "args": {…}}]}.',
    );
  }
}

export const SavedPlan = z
  .object({
    name: z.string(),
    url: z.string().nullable().describe('Where it was first driven'),
    plan: Plan,
    createdAt: z.iso.datetime(),
  })
  .meta({ id: 'SavedPlan' });
export type SavedPlan = z.infer<typeof SavedPlan>;

export const SavePlan = z
  .strictObject({
    name: Name,
    drive: Line.optional().describe('Take the steps of this drive'),
    text: z.string().optional().describe('Or take this plan, as JSON'),
    url: z.url({ protocol: /^https?$/ }).optional(),
  })
  .refine(
    ({ drive, text }) => (drive === undefined) !== (text === undefined),
    'give either `drive` or `text`',
  );
export type SavePlan = z.infer<typeof SavePlan>;
