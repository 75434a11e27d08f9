import { z } from 'zod';
import { isoTime, joinedText } from '../channel/log.js';
import { tokenCount, usageFromGross, type Usage } from '../channel/usage.js';

export const hookRecord = z.object({
  hook_event_name: z.enum(['SessionStart', 'UserPromptSubmit', 'Stop', 'StopFailure']),
  session_id: z.string(),
  transcript_path: z.string(),
  timestamp: isoTime,
  /** Only a sub-agent's hooks have one. */
  agent_id: z.undefined().optional(),
  prompt_id: z.string().optional(),
  /** What the model gets, with large pastes in full. */
  prompt: z.string().default(''),
  /** What the composer showed. Absent when the turn merely goes on after a tool call. */
  submitted_prompt: z.string().optional(),
  last_assistant_message: z.string().default(''),
  error_details: z.string().optional(),
  error: z.string().default('unknown'),
});
export type HookRecord = z.infer<typeof hookRecord>;

/** The notification that qwen sends each time it comes to rest. */
export const restRecord = z.object({ notification_type: z.literal('idle_prompt'), timestamp: isoTime });
export type RestRecord = z.infer<typeof restRecord>;

const PASTE_PLACEHOLDER = /\[Pasted Content \d+ chars\]/;
const LEADING_REMINDERS = /^(?:<system-reminder>\n[^]*?\n<\/system-reminder>\s*)+/;

/** The text that was submitted. The composer's version lacks qwen's own additions, but also any large paste. */
export function submittedText({ submitted_prompt: shown, prompt }: HookRecord): string | undefined {
  return shown && prompt && PASTE_PLACEHOLDER.test(shown) ? prompt.replace(LEADING_REMINDERS, '') : shown;
}

export type TranscriptRecord = { at: number } & (
  | { kind: 'steered'; text: string }
  | { kind: 'response'; text: string; tools: string[] }
  | { kind: 'refused' }
  /** Any request, also a sub-agent's or one of qwen's own. */
  | { kind: 'usage'; usage: Usage }
);

const part = z.object({
  text: z.string().default(''),
  thought: z.boolean().optional(),
  functionCall: z.object({ name: z.string().catch('unknown') }).optional(),
});

const row = z.discriminatedUnion('type', [
  z.object({
    type: z.literal('user'),
    subtype: z.literal('mid_turn_user_message'),
    message: z.object({ parts: joinedText }),
    systemPayload: z.object({ displayText: z.string().optional() }).optional(),
  }),
  z.object({
    type: z.literal('assistant'),
    message: z.object({ parts: z.array(part) }),
  }),
  z.object({ type: z.literal('tool_result'), toolCallResult: z.object({ status: z.literal('cancelled') }) }),
  z.object({
    type: z.literal('system'),
    systemPayload: z.object({
      uiEvent: z.object({
        'event.name': z.literal('qwen-code.api_response'),
        input_token_count: tokenCount,
        output_token_count: tokenCount,
        cached_content_token_count: tokenCount,
        total_token_count: tokenCount,
      }),
    }),
  }),
]);

export const transcriptRecord = row
  .and(z.object({ timestamp: isoTime }))
  .transform((row): TranscriptRecord => {
    const at = row.timestamp;
    switch (row.type) {
      case 'user':
        return { at, kind: 'steered', text: row.systemPayload?.displayText ?? row.message.parts };
      case 'assistant':
        return {
          at,
          kind: 'response',
          text: row.message.parts.map(({ text, thought }) => (thought ? '' : text)).join(''),
          tools: row.message.parts.flatMap((part) => part.functionCall?.name ?? []),
        };
      case 'tool_result':
        return { at, kind: 'refused' };
      case 'system': {
        const counts = row.systemPayload.uiEvent;
        const usage = usageFromGross(
          counts.input_token_count,
          // Some providers count thoughts as output, and others only in the total.
          Math.max(counts.output_token_count, counts.total_token_count - counts.input_token_count),
          counts.cached_content_token_count,
        );
        return { at, kind: 'usage', usage };
      }
    }
  });
