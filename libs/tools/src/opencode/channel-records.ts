import { z } from 'zod';
import { tokenCount, type Usage } from '../channel/usage.js';

const message = z.object({
  id: z.string(),
  sessionID: z.string(),
  role: z.enum(['user', 'assistant']),
  /** The prompt that a response answers. */
  parentID: z.string().optional(),
  time: z.object({ created: z.number(), completed: z.number().optional() }),
  finish: z.string().optional(),
});
export type Message = z.infer<typeof message>;

const textPart = z.object({
  type: z.literal('text'),
  messageID: z.string(),
  sessionID: z.string(),
  text: z.string(),
  /** opencode wrote it, as for an attached file. */
  synthetic: z.literal(false).optional(),
});
export type TextPart = z.infer<typeof textPart>;

const toolPart = z.object({
  type: z.literal('tool'),
  messageID: z.string(),
  callID: z.string(),
  tool: z.string(),
});
export type ToolPart = z.infer<typeof toolPart>;

const stepPart = z.object({
  type: z.literal('step-finish'),
  messageID: z.string(),
  cost: z.number().catch(0),
  tokens: z.object({
    input: tokenCount,
    output: tokenCount,
    reasoning: tokenCount,
    cache: z.object({ read: tokenCount, write: tokenCount }),
  }),
});

export const busEvent = z.discriminatedUnion('type', [
  z.object({ type: z.literal('session.created'), info: z.object({ id: z.string(), parentID: z.string() }) }),
  z.object({ type: z.literal('session.idle'), sessionID: z.string() }),
  z.object({
    type: z.literal('session.error'),
    sessionID: z.string(),
    error: z.object({ name: z.string(), data: z.object({ message: z.string().optional() }).optional() }),
  }),
  z.object({
    type: z.literal('session.status'),
    status: z.object({ type: z.literal('retry'), message: z.string() }),
  }),
  z.object({
    type: z.literal('permission.asked'),
    id: z.string(),
    sessionID: z.string(),
    metadata: z.object({ command: z.string().optional() }).catch({}),
  }),
  z.object({ type: z.literal('permission.replied'), requestID: z.string() }),
  z.object({ type: z.literal('message.updated'), info: message }),
  z.object({
    type: z.literal('message.part.updated'),
    part: z.discriminatedUnion('type', [textPart, toolPart, stepPart]),
  }),
]);
export type BusEvent = z.infer<typeof busEvent>;

/** A cost of zero means that opencode knows no price for the model. */
export function usageOfStep({ tokens, cost }: z.infer<typeof stepPart>): Usage {
  return {
    type: 'usage',
    inputTokens: tokens.input,
    outputTokens: tokens.output + tokens.reasoning,
    cacheReadTokens: tokens.cache.read,
    cacheCreationTokens: tokens.cache.write,
    ...(cost > 0 && { costUsd: cost }),
  };
}
