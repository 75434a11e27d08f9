import { z } from 'zod';
import { Mode } from '#protocol';
import { Sign } from './sign.js';

const Launch = z.union([
  z.array(z.string()),
  z.strictObject({
    args: z.array(z.string()).optional().describe('The arguments that start the tool in this mode'),
    env: z.record(z.string(), z.string()).optional().describe('The variables, where no flag can'),
    makeAsk: z
      .boolean()
      .optional()
      .describe("True when its channel must make the tool ask. Only `opencode`'s can"),
  }),
]);

export const ModeProfile = z
  .strictObject({
    launch: z
      .partialRecord(Mode, Launch)
      .describe('For each mode that the tool can start in, its arguments, or `args` and `env`'),
    key: z.string().min(1).describe('The key that steps through `cycle`, by its tmux name'),
    cycle: z.array(Mode).describe('The modes in press order. The first is not a default'),
    unmarked: Mode.nullable().describe(
      'The mode of the cycle for which the tool prints nothing, and which therefore reads `unknown`',
    ),
    noteId: z.string().nullable().describe('A caution to show beside the mode button, as its id or its text'),
    asking: Mode.describe('The mode that asks before it acts'),
    indicators: z
      .array(Sign.extend({ mode: Mode.describe('The mode that a match shows') }))
      .describe('How the screen shows each mode. The first that matches wins'),
  })
  .refine((mode) => mode.asking in mode.launch, {
    path: ['asking'],
    message: 'has no launch arguments; add it to `launch`',
  });
