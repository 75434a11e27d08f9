import { z } from 'zod';
import { PageSize, Position, WaitSeconds } from './query.js';
import { Prompt } from './text.js';

export const TurnState = z.enum([
  'queued',
  'dispatched',
  'delivered',
  'done',
  'failed',
  'interrupted',
  'cancelled',
  'unconfirmed',
]);
export type TurnState = z.infer<typeof TurnState>;

export const HoldReason = z.enum([
  'offline',
  'no-machine',
  'starting',
  'busy',
  'dialog',
  'draft',
  'limited',
  'mode',
  'unknown',
  'not-reading',
]);
export type HoldReason = z.infer<typeof HoldReason>;

export const ReplySource = z.enum(['channel', 'screen']);
export type ReplySource = z.infer<typeof ReplySource>;

export const Turn = z
  .object({
    id: z.string(),
    sessionId: z.string(),
    number: z.int().describe('Its place in the session, from 1'),
    state: TurnState,
    text: z.string(),
    command: z.boolean().describe('It is a slash command, sent on purpose'),
    reply: z.string().nullable(),
    replySource: ReplySource.nullable().describe("The tool's own event channel, or its screen"),
    author: z.string().describe('A user, or `(pane)` for a prompt that a person typed in the terminal'),
    held: HoldReason.nullable().describe('What keeps the turn from being typed'),
    reason: z.string().nullable().describe('Why it is held, or why it ended without a reply, in words'),
    createdAt: z.iso.datetime(),
    expiresAt: z.iso.datetime().nullable(),
    deliveredAt: z.iso.datetime().nullable(),
    endedAt: z.iso.datetime().nullable(),
  })
  .meta({ id: 'Turn' });
export type Turn = z.infer<typeof Turn>;

export const SendTurn = z
  .strictObject({
    text: Prompt,
    expiresIn: z
      .number()
      .positive()
      .max(365 * 86400)
      .optional()
      .describe('Cancel it unless it is typed within this many seconds'),
    command: z
      .boolean()
      .default(false)
      .describe("Send it as one of the tool's slash commands. This needs `control`"),
  })
  .refine(({ text, command }) => !command || /^\/\S[^\n]*$/.test(text), {
    path: ['text'],
    message: 'a command is one line that starts with a slash, such as /compact',
  });
export type SendTurn = z.infer<typeof SendTurn>;

export const TurnWait = z.strictObject({
  wait: WaitSeconds.optional(),
  until: z
    .enum(['ended', 'delivered', 'attention'])
    .default('ended')
    .describe('What to wait for. `attention` is the end, or the session needing a person before it.'),
});
export type TurnWait = z.infer<typeof TurnWait>;

export const TurnQuery = z.strictObject({
  after: Position.optional().describe('Page on from this turn number. Default: the latest turns'),
  limit: PageSize,
});
export type TurnQuery = z.infer<typeof TurnQuery>;
