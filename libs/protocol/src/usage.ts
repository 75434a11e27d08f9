import { z } from 'zod';
import { PageSize } from './query.js';

const Tokens = z.int().nonnegative();

/** What one or more turns used. A tool that gives no price has no `costUsd`. */
export const Spent = z.object({
  inputTokens: Tokens,
  outputTokens: Tokens,
  cacheReadTokens: Tokens,
  cacheCreationTokens: Tokens,
  costUsd: z.number().nonnegative().optional(),
});
export type Spent = z.infer<typeof Spent>;

/** Running totals. */
export const Usage = Spent.extend({ turns: z.int() }).meta({ id: 'Usage' });
export type Usage = z.infer<typeof Usage>;

const MOST_SECONDS = 365 * 86_400;

export const Budget = z
  .strictObject({
    costUsd: z.number().positive().describe('Refused for a tool that reports no price'),
    tokens: z.int().positive().describe('All four counts together'),
    turns: z.int().positive(),
    seconds: z.number().positive().max(MOST_SECONDS).describe('From the start of the agent'),
    idleSeconds: z.number().positive().max(MOST_SECONDS).describe('Idle with nothing queued'),
  })
  .partial()
  .meta({ id: 'Budget' });
export type Budget = z.infer<typeof Budget>;

export const UsageQuery = z.strictObject({
  by: z.enum(['session', 'user', 'project', 'tool', 'day']).default('session'),
  utcOffset: z.coerce
    .number()
    .int()
    .min(-1440)
    .max(1440)
    .default(0)
    .describe('Minutes ahead of UTC, for `day`: the one on which a session began'),
  session: z.string().max(255).optional().describe('The id or name of the one session to count'),
  since: z.iso.datetime({ offset: true }).optional().describe('Count sessions that began from this time'),
  until: z.iso.datetime({ offset: true }).optional(),
  offset: z.coerce.number().int().min(0).max(1e9).default(0),
  limit: PageSize,
});
export type UsageQuery = z.infer<typeof UsageQuery>;

export const UsageRow = Usage.extend({
  name: z.string().describe('The session, user, project, tool or day. Empty for sessions with no repository'),
  sessions: z.int(),
  unpriced: z.int().describe('Sessions whose tokens are counted, and whose cost is not known'),
}).meta({ id: 'UsageRow' });
export type UsageRow = z.infer<typeof UsageRow>;
