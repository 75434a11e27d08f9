import { z } from 'zod';
import { readableError } from '../channel/error.js';
import { isoTime, joinedText } from '../channel/log.js';
import { tokenCount, usageFromGross, type Usage } from '../channel/usage.js';

/** Messages that gemini writes in the user's name. */
const CONTEXT =
  /^\s*(<(session_context|state_snapshot|hook_context)>|User has manually exited Plan Mode\. |I ran the following shell command:\n)/;
const CANCELLED = /^(Request cancelled|User cancelled the request)/;

const toolCall = z.object({
  name: z.string().catch('unknown'),
  status: z.string().catch(''),
  args: z.object({ command: z.string().optional() }).catch({}),
});
export type ToolCall = z.infer<typeof toolCall>;

export type ChatRecord = { at: number } & (
  | { kind: 'prompt'; text: string }
  /** Written once without its tool calls, then again at each change to them. */
  | { kind: 'response'; id: string; text: string; calls: ToolCall[]; usage?: Usage }
  | { kind: 'cancelled' }
  | { kind: 'error'; message: string }
);

const tokens = z
  .object({ input: tokenCount, output: tokenCount, cached: tokenCount, thoughts: tokenCount })
  .transform(({ input, output, cached, thoughts }) => usageFromGross(input, output + thoughts, cached));

export const chatRecord = z
  .object({
    id: z.string(),
    timestamp: isoTime,
    type: z.enum(['user', 'gemini', 'info', 'error']),
    content: joinedText,
    /** The prompt as typed, where `content` has files attached to it. */
    displayContent: joinedText.optional(),
    model: z.string().optional(),
    tokens: tokens.nullish(),
    toolCalls: z.array(toolCall).default([]),
  })
  .transform((row): ChatRecord | undefined => {
    const { id, timestamp: at, content, tokens: usage } = row;
    switch (row.type) {
      case 'user': {
        const text = row.displayContent ?? content;
        return text && !CONTEXT.test(text) ? { at, kind: 'prompt', text } : undefined;
      }
      case 'gemini':
        // With neither, it is a filler that no model wrote.
        if (!row.model && !usage) return undefined;
        return {
          at,
          kind: 'response',
          id,
          text: content,
          calls: row.toolCalls,
          usage: usage ?? undefined,
        };
      case 'info':
        return CANCELLED.test(content) ? { at, kind: 'cancelled' } : undefined;
      case 'error':
        return { at, kind: 'error', message: readableError(content) };
    }
  });

export const chatHeader = z.object({ sessionId: z.string() });

/** What was typed in a project's panes. Each entry has the id that its pane was launched with. */
export const typedInputs = z.array(
  z.object({ sessionId: z.string(), message: z.string(), timestamp: isoTime }),
);
