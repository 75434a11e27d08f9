import { z } from 'zod';
import { PageSize } from './query.js';
import { Line } from './text.js';

export const AuditAction = z.enum([
  'prompt',
  'command',
  'cancel',
  'answer',
  'keys',
  'mode',
  'interrupt',
  'unlimit',
  'attach',
  'start',
  'adopt',
  'resume',
  'finish',
  'stop',
  'signal',
  'autopilot',
  'rules',
  'arm',
  'handoff',
  'merge',
  'worktree-remove',
  'grant',
  'refusal',
  'user-add',
  'user-role',
  'user-remove',
  'token-add',
  'token-revoke',
  'invite',
  'join',
  'drain',
  'machine-remove',
  'project-set',
  'project-remove',
  'webhook-add',
  'webhook-remove',
  'webhook-test',
]);
export type AuditAction = z.infer<typeof AuditAction>;

export const AuditEntry = z
  .object({
    id: z.int(),
    at: z.iso.datetime(),
    author: z
      .string()
      .describe(
        'A user, an agent as `user/session`, `(pane)`, `(rule)`, `(autopilot)`, `(muster)` or `(nobody)`',
      ),
    action: AuditAction,
    sessionId: z.string().nullable(),
    session: z.string().nullable(),
    detail: z.record(z.string(), z.unknown()),
  })
  .meta({ id: 'AuditEntry' });
export type AuditEntry = z.infer<typeof AuditEntry>;

export const AuditQuery = z.strictObject({
  session: Line.optional(),
  user: Line.optional().describe("Also finds what that user's agents did"),
  action: AuditAction.optional(),
  since: z.iso.datetime({ offset: true }).optional(),
  until: z.iso.datetime({ offset: true }).optional(),
  before: z.coerce
    .number()
    .int()
    .positive()
    .optional()
    .describe('The id of the last entry on the page before'),
  limit: PageSize,
});
export type AuditQuery = z.infer<typeof AuditQuery>;
