import { z } from 'zod';
import { idOf } from './ids.js';
import { AgentText, Line } from './text.js';

/** A tool's own dialog, or a question that the agent or Muster asks. Only a question has `autoAcceptMs`. */
export const Choice = z
  .object({
    id: idOf('choice'),
    title: AgentText,
    body: AgentText.describe('The rest of the dialog, such as the command under approval'),
    options: z.array(
      z.object({
        id: Line,
        label: AgentText,
        detail: AgentText.optional(),
        default: z.boolean().optional().describe('It starts ticked'),
        stop: z.boolean().optional().describe('Picking it ends the session'),
      }),
    ),
    permission: z
      .object({ command: AgentText, allow: Line, deny: Line })
      .optional()
      .describe(
        'The exact shell command under approval, with the options that run it once and that refuse it',
      ),
    recommended: Line.optional(),
    multi: z.boolean().optional().describe('Any number of options may be picked'),
    autoAcceptMs: z.int().optional().describe('How long autopilot waits'),
    autoAcceptAt: z.iso.datetime().optional().describe('When autopilot answers, while it is on'),
    file: AgentText.optional().describe('A markdown file in the workspace that is under approval'),
  })
  .meta({ id: 'Choice' });
export type Choice = z.infer<typeof Choice>;

const Option = z.string().min(1).max(2000);

export const Answer = z.strictObject({
  option: z
    .union([Option, z.array(Option).max(100)])
    .describe('The id or label of an option, or a list of them for a `multi` choice'),
  choice: Line.optional().describe('Refuse the answer unless this choice is still the open one'),
});
export type Answer = z.infer<typeof Answer>;

export const PickedBy = z.enum(['user', 'autopilot', 'auto', 'rule']);
export type PickedBy = z.infer<typeof PickedBy>;

export const SetAutopilot = z.strictObject({ on: z.boolean() });
export type SetAutopilot = z.infer<typeof SetAutopilot>;
