import { z } from 'zod';
import { BROWSER_TOOLS } from './link/browser-tools.js';
import { MAX_PLAN_CHARACTERS, MAX_STEPS } from './link/drive-spec.js';
import { Step } from './link/tool-session.js';
import { describeIssues, Refusal } from './problem.js';
import { Line, Name } from './text.js';

export const Plan = z
  .strictObject({ name: Line, steps: z.array(Step.strict()).min(1).max(MAX_STEPS) })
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

/** A step with a tool that this version lacks is left for the worker, which may be newer. */
export function parsePlan(text: string, source: string = 'The plan'): Plan {
  const refuse = (why: string): Refusal =>
    new Refusal(
      'E_PLAN_INVALID',
      `${source} ${why}.`,
      'A plan is JSON: {"name": "…", "steps": [{"tool": "browser.act", "args": {…}}]}.',
    );
  if (text.length > MAX_PLAN_CHARACTERS)
    throw refuse(`is over the limit of ${MAX_PLAN_CHARACTERS} characters`);
  const bare = text.replace(/^\uFEFF/, '');
  let json: unknown;
  try {
    json = JSON.parse(bare);
  } catch (error) {
    // The parser's own message can quote the text, which may hold a password.
    const at = /at position (\d+)/.exec(String(error))?.[1];
    throw refuse(`is not valid JSON${at ? `, on line ${bare.slice(0, Number(at)).split('\n').length}` : ''}`);
  }
  const { data, error } = Plan.safeParse(json);
  if (error) throw refuse(`is no plan: ${describeIssues(error.issues)}`);
  for (const [at, { tool, args }] of data.steps.entries()) {
    const fault = Object.hasOwn(DRIVE_TOOLS, tool) && DRIVE_TOOLS[tool]!.args.safeParse(args).error;
    if (fault) throw refuse(`has a fault in step ${at + 1}, ${tool}: ${describeIssues(fault.issues)}`);
    // A plan reaches the worker unchanged, and a worker has no saved plans.
    if (tool === 'flow.replay' && typeof args.plan === 'string')
      throw refuse(`names a saved plan in step ${at + 1}, where it must hold that plan whole`);
  }
  return data;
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
