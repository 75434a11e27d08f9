import { z } from 'zod';
import { AgentText } from './text.js';

/** Each level includes those before it. */
export const HANDOFF_LEVELS = ['none', 'push', 'pr', 'merge'] as const;
export const HandoffLevel = z.enum(HANDOFF_LEVELS);
export type HandoffLevel = z.infer<typeof HandoffLevel>;

export const Armed = z.object({ push: z.boolean(), pr: z.boolean(), merge: z.boolean().optional() });
export type Armed = z.infer<typeof Armed>;

export const Arm = z.strictObject({
  push: z.boolean(),
  pr: z.boolean().describe('Implies `push`. A merge is armed only at the start'),
});
export type Arm = z.infer<typeof Arm>;

export const HandOff = z
  .strictObject({ merge: z.boolean().default(false).describe("Merge, on your word in place of the agent's") })
  .default({ merge: false });
export type HandOff = z.infer<typeof HandOff>;

export const SkipReason = z.enum([
  'not-armed',
  'check-failed',
  'run-stopped',
  'fake-run',
  'branch-gone',
  'commit-failed',
  'no-commits',
  'no-remote',
  'already-open',
  'already-landed',
  'already-pushed',
]);
export type SkipReason = z.infer<typeof SkipReason>;

export const Merge = z.discriminatedUnion('outcome', [
  z.object({
    outcome: z.literal('withheld'),
    reason: z.enum(['not-ready-for-merge', 'session-todo-open', 'called-off', 'foreign-commit']),
  }),
  z.object({ outcome: z.enum(['auto-armed', 'watched', 'merged']) }),
  z.object({ outcome: z.literal('failed'), error: AgentText }),
]);
export type Merge = z.infer<typeof Merge>;

export const PullRequest = z.object({ number: z.int(), url: z.url({ protocol: /^https?$/ }) });
export type PullRequest = z.infer<typeof PullRequest>;

export const Handoff = z
  .discriminatedUnion('outcome', [
    z.object({
      outcome: z.literal('skipped'),
      reason: SkipReason,
      detail: AgentText.optional(),
      merge: Merge.optional(),
    }),
    z.object({
      outcome: z.literal('done'),
      pushed: z.boolean(),
      ...PullRequest.partial().shape,
      merge: Merge.optional(),
    }),
    z.object({ outcome: z.literal('failed'), step: z.enum(['push', 'pr']), error: AgentText }),
  ])
  .meta({ id: 'Handoff' });
export type Handoff = z.infer<typeof Handoff>;

export const FollowUpSkip = z.enum([
  'not-ready-for-merge',
  'run-stopped',
  'fake-run',
  'no-session-name',
  'no-bin-path',
]);
export type FollowUpSkip = z.infer<typeof FollowUpSkip>;

export const PrDraft = z.object({ title: AgentText.optional(), description: AgentText.optional() });
export type PrDraft = z.infer<typeof PrDraft>;

export const Preview = z.object({ url: AgentText, command: AgentText });
export type Preview = z.infer<typeof Preview>;
