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
      .describe('A whole command. A final `*` stands for more plain words'),
    deny: z.array(Rule).max(200).default([]).describe('Words that appear, in a row, anywhere in the command'),
  })
  .meta({ id: 'Rules' });
export type Rules = z.infer<typeof Rules>;

const Command = SystemText.trim().min(1);

/** A repository's `muster.yaml`. */
export const Settings = z.strictObject({
  setup: Command.optional(),
  check: Command.optional(),
  /** How often a failed check goes back to the agent. */
  checkRetries: z.int().min(0).max(10).default(2),
  /** For `setup` and `check`. */
  timeoutMinutes: z.number().positive().max(1440).default(30),
  serve: Command.optional(),
  /** For an app that does not listen on `$PORT`. */
  servePort: z.int().min(1).max(65_535).optional(),
  /** Files of plans that the preview must pass before a handoff. */
  plans: z.array(SystemText.min(1)).max(50).default([]),
  /** The coverage, as a percentage, below which its preview is not driven. */
  minCoverage: z.int().min(0).max(100).default(0),
  /** More words for the destructive-action guard. */
  dangerWords: z.array(Rule).max(200).default([]),
  handoff: HandoffLevel.default('none'),
  followUp: z.boolean().default(false),
  /** False says that the repository has no CI, so that a pull request with no checks may be merged. */
  ci: z.boolean().default(true),
  fixCi: z.boolean().default(false),
  cloudPrefix: z
    .string()
    .regex(/^\w[\w./-]{0,99}$/, 'must be the start of a branch name, such as claude/')
    .default('claude/'),
  /** Added to the system prompt. */
  instructions: SystemText.max(20_000).optional(),
  ...Rules.shape,
});
export type Settings = z.infer<typeof Settings>;
