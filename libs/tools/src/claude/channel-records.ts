import { z } from 'zod';
import { isoTime, joinedText } from '../channel/log.js';
import { tokenCount, type Usage } from '../channel/usage.js';

const PASTE = /(?:\n\n)?<pasted_content id="(\w+)">\n(.*?)\n<\/pasted_content id="\1">\n{0,2}/gs;

/** Claude Code wraps a collapsed paste in tags, and escapes look-alike tags with a backslash. */
export function asTyped(prompt: string): string {
  return prompt.replace(PASTE, '$2').replace(/<\\(\/?pasted_content)/g, '<$1');
}

export const hookRecord = z.object({
  hook_event_name: z.enum(['SessionStart', 'UserPromptSubmit', 'Stop', 'StopFailure']),
  session_id: z.string(),
  transcript_path: z.string(),
  /** The turn that is running. A prompt queued behind a turn carries that turn's id, not its own. */
  prompt_id: z.string().optional(),
  /** Only a sub-agent's hooks have one. */
  agent_id: z.undefined().optional(),
  prompt: z.string().default(''),
  last_assistant_message: z.string().default(''),
  error: z.string().default('unknown'),
});
export type HookRecord = z.infer<typeof hookRecord>;

export type TranscriptRecord =
  /** A turn starts. `prompt` is absent when the agent starts it by itself. */
  | { kind: 'opened'; id: string; prompt?: string; queued: boolean }
  /** A queued prompt joins the running turn. */
  | { kind: 'steered'; prompt: string }
  /** A Stop hook of the user's sends the agent back to work. */
  | { kind: 'continued' }
  | { kind: 'error'; message: string }
  /** Each block of a response has a record, with the counts of the whole request so far. */
  | { kind: 'response'; id: string; at: number; usage: Usage; text: string; tools: string[] }
  | { kind: 'completed' }
  | { kind: 'aborted' };

const origin = z.object({ kind: z.string() }).optional();
const list = z.array(z.unknown()).default([]);
const blocks = z
  .array(z.object({ type: z.string(), text: z.string().default(''), name: z.string().default('') }))
  .catch([]);
const usage = z
  .object({
    input_tokens: tokenCount,
    output_tokens: tokenCount,
    cache_read_input_tokens: tokenCount,
    cache_creation_input_tokens: tokenCount,
  })
  .transform((counts): Usage => ({
    type: 'usage',
    inputTokens: counts.input_tokens,
    outputTokens: counts.output_tokens,
    cacheReadTokens: counts.cache_read_input_tokens,
    cacheCreationTokens: counts.cache_creation_input_tokens,
  }));

const row = z.discriminatedUnion('type', [
  z.object({
    type: z.literal('user'),
    message: z.object({ content: joinedText }),
    promptId: z.string().optional(),
    promptSource: z.string().optional(),
    turnOrigin: z.string().optional(),
    origin,
  }),
  z.object({
    type: z.literal('assistant'),
    timestamp: isoTime,
    isApiErrorMessage: z.boolean().optional(),
    message: z.object({ id: z.string().default(''), content: blocks, usage: usage.optional() }),
  }),
  z.object({
    type: z.literal('attachment'),
    attachment: z.object({ type: z.literal('queued_command'), prompt: joinedText, origin }),
  }),
  z.object({
    type: z.literal('system'),
    subtype: z.enum(['stop_hook_summary', 'turn_duration']),
    hookErrors: list,
    failedHookErrorIndexes: list,
    hookAdditionalContext: list,
  }),
]);

export const transcriptRecord = row.transform((row): TranscriptRecord | undefined => {
  switch (row.type) {
    case 'user': {
      const { content } = row.message;
      if (row.promptId && (row.origin ?? row.turnOrigin)) {
        const prompt = row.origin?.kind === 'human' ? asTyped(content) : undefined;
        return { kind: 'opened', id: row.promptId, prompt, queued: row.promptSource === 'queued' };
      }
      return content.startsWith('[Request interrupted by user') ? { kind: 'aborted' } : undefined;
    }
    case 'assistant': {
      const { id, content, usage } = row.message;
      const text = content.map((block) => block.text).join('');
      if (row.isApiErrorMessage) return { kind: 'error', message: text };
      const tools = content.filter(({ type }) => type.endsWith('tool_use')).map(({ name }) => name);
      return usage && { kind: 'response', id, at: row.timestamp, usage, text, tools };
    }
    case 'attachment': {
      const { origin, prompt } = row.attachment;
      return origin?.kind === 'human' ? { kind: 'steered', prompt: asTyped(prompt) } : undefined;
    }
    case 'system': {
      if (row.subtype === 'turn_duration') return { kind: 'completed' };
      // The errors list both the hooks that blocked and those that merely crashed.
      const blocked = row.hookErrors.length > row.failedHookErrorIndexes.length;
      return blocked || row.hookAdditionalContext.length > 0 ? { kind: 'continued' } : undefined;
    }
  }
});

/** The per-process status file, while no turn runs. `shell` is idle with a background command. */
export const restingStatus = z.object({
  sessionId: z.string(),
  status: z.enum(['idle', 'shell']),
  statusUpdatedAt: z.number(),
});
