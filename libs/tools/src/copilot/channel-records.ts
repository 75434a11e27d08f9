import { z } from 'zod';
import type { AgentEvent } from '../channel/agent-event.js';
import { isoTime } from '../channel/log.js';
import { tokenCount, usageFromGross, type Usage } from '../channel/usage.js';

export const promptHook = z.object({ sessionId: z.string(), timestamp: z.number(), prompt: z.string() });
export type PromptHook = z.infer<typeof promptHook>;

type Content =
  | { kind: 'prompt' }
  | { kind: 'response'; text: string; tools: string[] }
  | { kind: 'asked'; request: string; command: string }
  | { kind: 'answered'; request: string }
  | { kind: 'stopped' }
  /** A hook of the user's sends the agent back to work, with `reason` as a prompt. */
  | { kind: 'blocked'; reason: string }
  | { kind: 'ending'; event: AgentEvent }
  | { kind: 'usage'; usage: Usage };

export type SessionRecord = Content & { id: string; at: number };

const row = z.discriminatedUnion('type', [
  z.object({ type: z.literal('user.message') }),
  z.object({
    type: z.literal('assistant.message'),
    data: z.object({
      content: z.string(),
      toolRequests: z.array(z.object({ name: z.string().catch('unknown') })).default([]),
    }),
  }),
  z.object({
    type: z.literal('hook.end'),
    data: z.object({
      hookType: z.literal('agentStop'),
      output: z.object({ decision: z.string().optional(), reason: z.string().default('') }).nullish(),
    }),
  }),
  z.object({
    type: z.literal('permission.requested'),
    data: z.object({
      requestId: z.string(),
      permissionRequest: z.object({ kind: z.literal('shell'), fullCommandText: z.string() }),
    }),
  }),
  z.object({ type: z.literal('permission.completed'), data: z.object({ requestId: z.string() }) }),
  z.object({ type: z.literal('abort') }),
  z.object({ type: z.literal('session.error'), data: z.object({ message: z.string() }) }),
  z.object({
    type: z.literal('session.usage_record'),
    data: z.object({
      usage: z.object({
        inputTokens: tokenCount,
        outputTokens: tokenCount,
        cacheReadTokens: tokenCount,
        cacheWriteTokens: tokenCount,
      }),
    }),
  }),
]);

export const sessionRecord = row
  .and(z.object({ id: z.string(), timestamp: isoTime, agentId: z.string().optional() }))
  .transform(({ id, timestamp: at, agentId, ...rest }): SessionRecord | undefined => {
    const content = contentOf(rest);
    // Of a sub-agent's records, only what it uses and what it asks to run count.
    return content && (!agentId || ['usage', 'asked', 'answered'].includes(content.kind))
      ? { ...content, id, at }
      : undefined;
  });

function contentOf(record: z.infer<typeof row>): Content | undefined {
  switch (record.type) {
    case 'user.message':
      return { kind: 'prompt' };
    case 'assistant.message':
      return {
        kind: 'response',
        text: record.data.content,
        tools: record.data.toolRequests.map(({ name }) => name),
      };
    case 'permission.requested':
      return {
        kind: 'asked',
        request: record.data.requestId,
        command: record.data.permissionRequest.fullCommandText,
      };
    case 'permission.completed':
      return { kind: 'answered', request: record.data.requestId };
    case 'hook.end': {
      const { output } = record.data;
      return output?.decision === 'block' ? { kind: 'blocked', reason: output.reason } : { kind: 'stopped' };
    }
    case 'abort':
      return { kind: 'ending', event: { type: 'interrupted' } };
    case 'session.error':
      return { kind: 'ending', event: { type: 'failed', message: record.data.message } };
    case 'session.usage_record': {
      const { inputTokens, outputTokens, cacheReadTokens, cacheWriteTokens } = record.data.usage;
      return {
        kind: 'usage',
        usage: usageFromGross(inputTokens, outputTokens, cacheReadTokens, cacheWriteTokens),
      };
    }
  }
}
