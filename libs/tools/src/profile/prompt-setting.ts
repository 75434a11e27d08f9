import { z } from 'zod';

const setting = {
  takes: z
    .enum(['text', 'file', 'folders'])
    .describe('Whether its value is the text, a file that holds it, or a comma-separated list of folders'),
  file: z
    .string()
    .regex(/^(?:\.?[\w-][\w.-]*\/)*\.?[\w-][\w.-]*$/, 'must be a path inside the folder')
    .optional()
    .describe('The path that the tool looks for in such a folder. Default: AGENTS.md'),
  unless: z.array(z.string()).optional().describe("The user's flags with which the tool ignores it"),
};

/** What the user has put there is kept, ahead of ours. */
export const PromptSetting = z.union([
  z.strictObject({
    flag: z.string().min(1).describe("The flag that adds to the tool's instructions"),
    ...setting,
  }),
  z.strictObject({
    env: z
      .string()
      .regex(/^[A-Za-z_]\w*$/, "must be a variable's name")
      .describe("The variable that adds to the tool's instructions"),
    ...setting,
  }),
]);
export type PromptSetting = z.infer<typeof PromptSetting>;
