import { z } from 'zod';
import { idOf } from './ids.js';
import { AgentText, Line } from './text.js';

export const Choice = z
  .object({
    id: idOf('choice'),
    title: AgentText,
    body: AgentText.describe('The rest of the dialog, such as the command under approval'),
    options: z.array(z.object({ id: Line, label: AgentText, detail: AgentText.optional() })),
  })
  .meta({ id: 'Choice' });
export type Choice = z.infer<typeof Choice>;

export const Answer = z.strictObject({
  option: z.string().min(1).max(2000).describe('The id or label of an option'),
  choice: Line.optional().describe('Refuse the answer unless this choice is still the open one'),
});
export type Answer = z.infer<typeof Answer>;
