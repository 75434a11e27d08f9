import { z } from 'zod';
import { HandoffLevel } from './handoff.js';
import { SystemText } from './text.js';

export const SETTINGS_FILE = 'muster.yaml';

const Rule = z
  .string()
  .trim()
  .min(1)
  .max(1000)
  .regex(/^[^\p{Cc}\p{Cs}]*$/u, 'must be one line');

/** Answers to a tool's permission dialogs for shell commands. */
export const Rules = z
  .strictObject({
    allow: z
      .array(Rule)
      .max(200)
      .default([])
      .describe('Commands to approve, each given whole. A final `*` stands for more plain words'),
    deny: z
      .array(Rule)
      .max(200)
      .default([])
      .describe('Commands to refuse, each as words that appear, in a row, anywhere in it'),
  })
  .meta({ id: 'Rules' });
export type Rules = z.infer<typeof Rules>;

const Command = SystemText.trim().min(1);

/** A repository's `muster.yaml`. */
export const Settings = z.strictObject({
  setup: Command.optional().describe(
    'A command that runs in a new worktree before the agent. If it fails, so does the start',
  ),
  check: Command.optional().describe('A command that must pass before a handoff'),
  checkRetries: z.int().min(0).max(10).default(2).describe('How often a failed check goes back to the agent'),
  timeoutMinutes: z
    .number()
    .positive()
    .max(1440)
    .default(30)
    .describe('How long `setup` and `check` may each run'),
  serve: Command.optional().describe('A command that starts a preview of the app, on `$PORT`'),
  servePort: z
    .int()
    .min(1)
    .max(65_535)
    .optional()
    .describe("The preview's port, for an app that ignores `$PORT`"),
  plans: z
    .array(SystemText.min(1))
    .max(50)
    .default([])
    .describe('Committed files of plans that the preview must pass before a handoff. They need `serve`'),
  minCoverage: z
    .int()
    .min(0)
    .max(100)
    .default(0)
    .describe('The coverage, as a percentage, below which the preview is not driven'),
  dangerWords: z
    .array(Rule)
    .max(200)
    .default([])
    .describe("More words that make a control destructive, so that a drive's guard refuses it"),
  handoff: HandoffLevel.default('none').describe('How far finished work goes. A flag overrules it'),
  followUp: z.boolean().default(false).describe('Acts as `--follow-up` for every session'),
  ci: z
    .boolean()
    .default(true)
    .describe('False says that there is no CI, so a pull request with no checks may be merged'),
  fixCi: z.boolean().default(false).describe('Acts as `--fix-ci` for every session'),
  cloudPrefix: z
    .string()
    .regex(/^\w[\w./-]{0,99}$/, 'must be the start of a branch name, such as claude/')
    .default('claude/')
    .describe('How the branches that a cloud run may adopt start'),
  instructions: SystemText.max(20_000).optional().describe('Text that is added to the system prompt'),
  ...Rules.shape,
});
export type Settings = z.infer<typeof Settings>;
