import { z } from 'zod';
import { AgentText, Line } from './text.js';

export const MAX_DIFF_BYTES = 2 * 1024 * 1024;

export const Diff = z
  .object({
    base: z.string().describe('The commit that it is measured from'),
    files: z.array(z.object({ path: AgentText, added: z.int().nullable(), removed: z.int().nullable() })),
    patch: AgentText,
    truncated: z.boolean().describe('`patch` stops at 2 MB, and `files` at 10,000'),
  })
  .meta({ id: 'Diff' });
export type Diff = z.infer<typeof Diff>;

export const FileText = z.object({ path: AgentText, text: AgentText }).meta({ id: 'FileText' });
export type FileText = z.infer<typeof FileText>;

export const RemoveWorktree = z
  .strictObject({ force: z.boolean().default(false).describe('Stop its agent, and destroy unsaved work') })
  .default({ force: false });
export type RemoveWorktree = z.infer<typeof RemoveWorktree>;

/** The start time tells a process from a later one with its pid. */
export const LockHolder = z.object({ pid: z.int().positive(), startedAt: Line });
export type LockHolder = z.infer<typeof LockHolder>;

export const SetLock = z.strictObject({
  machine: Line.describe("The id of the machine that the process runs on, which must be the session's"),
  holder: LockHolder,
  release: z.boolean().default(false),
});
export type SetLock = z.infer<typeof SetLock>;
