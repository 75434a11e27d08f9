import { z } from 'zod';
import { joinedText } from '../channel/log.js';
import { tokenCount, usageFromGross } from '../channel/usage.js';

/** A message that a person typed. Its first block is the text, and the others are attachments. */
const prompt = z
  .object({
    content: z.array(z.object({ text: z.string().optional() })),
    meta: z.object({
      source: z.enum(['user', 'followup', 'steering']),
      createdAt: z.number(),
      isAutomated: z.literal(false).optional(),
      isMeta: z.literal(false).optional(),
    }),
  })
  .transform(({ content, meta }) => ({
    at: meta.createdAt,
    text: content.find(({ text }) => text)?.text ?? '',
  }));

export const modRecord = z.discriminatedUnion('type', [
  z.object({
    type: z.literal('request'),
    sessionId: z.string(),
    /** The final response to the prompt before, when a queued prompt carries the same run on. */
    reply: joinedText.optional(),
    messages: z.array(z.unknown()).transform((all) => all.flatMap((one) => prompt.safeParse(one).data ?? [])),
  }),
  z.object({
    type: z.literal('model_request_end'),
    usage: z
      .object({
        inputTokens: tokenCount,
        outputTokens: tokenCount,
        cacheReadTokens: tokenCount,
        cacheWriteTokens: tokenCount,
      })
      .transform((all) =>
        usageFromGross(all.inputTokens, all.outputTokens, all.cacheReadTokens, all.cacheWriteTokens),
      ),
  }),
  z.object({
    type: z.literal('message_end'),
    text: joinedText,
    calls: z.array(
      z.object({ name: z.string(), command: z.unknown().optional(), args: z.unknown().optional() }),
    ),
  }),
  z.object({ type: z.literal('session_start'), source: z.string(), at: z.number() }),
  z.object({ type: z.literal(['subagent_start', 'subagent_stop']) }),
  z.object({ type: z.literal('api_retry'), message: z.string() }),
  z.object({ type: z.literal('run_error'), message: z.string() }),
  z.object({ type: z.literal('run_end'), stopReason: z.string(), finalText: z.string().default('') }),
]);
export type ModRecord = z.infer<typeof modRecord>;
