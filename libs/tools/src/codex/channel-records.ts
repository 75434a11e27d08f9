import { z } from 'zod';
import type { AgentEvent } from '../agent-event.js';
import { readableError } from '../channel-error.js';
import { isoTime, joinedText } from '../channel-log.js';
import { tokenCount, usageFromGross, type Usage } from '../channel-usage.js';

/** What was done in this pane, from its session log. */
export type Input = { at: number } & ({ kind: 'prompt'; id: string; text: string } | { kind: 'interrupt' });

export const input = z
  .object({
    kind: z.literal('op'),
    ts: isoTime,
    payload: z.union([
      z.literal('Interrupt'),
      z.object({ UserTurn: z.object({ client_user_message_id: z.string(), items: joinedText }) }),
    ]),
  })
  .transform(({ ts: at, payload }): Input => {
    if (payload === 'Interrupt') return { at, kind: 'interrupt' };
    return { at, kind: 'prompt', id: payload.UserTurn.client_user_message_id, text: payload.UserTurn.items };
  });

export type RolloutRecord = { at: number } & (
  | { kind: 'prompt'; id: string; text: string; thread: string }
  | { kind: 'ending'; event: AgentEvent }
  /** The last request's usage. It is repeated with the same `total` when only the rate limits change. */
  | { kind: 'usage'; usage: Usage; total: number }
);

const payload = z.discriminatedUnion('type', [
  z.object({
    type: z.literal('item_completed'),
    thread_id: z.string(),
    item: z.object({ type: z.literal('UserMessage'), client_id: z.string(), content: joinedText }),
  }),
  z.object({
    type: z.literal('task_complete'),
    last_agent_message: z.string().nullish(),
    error: z.object({ message: z.string() }).nullish(),
  }),
  z.object({ type: z.literal('turn_aborted') }),
  z.object({
    type: z.literal('token_count'),
    info: z.object({
      total_token_usage: z.object({ total_tokens: tokenCount }),
      last_token_usage: z
        .object({
          input_tokens: tokenCount,
          output_tokens: tokenCount,
          cached_input_tokens: tokenCount,
          cache_write_input_tokens: tokenCount,
        })
        .transform((last) =>
          usageFromGross(
            last.input_tokens,
            last.output_tokens,
            last.cached_input_tokens,
            last.cache_write_input_tokens,
          ),
        ),
    }),
  }),
]);

export const rolloutRecord = z
  .object({ type: z.literal('event_msg'), timestamp: isoTime, payload })
  .transform(({ timestamp: at, payload }): RolloutRecord => {
    switch (payload.type) {
      case 'item_completed':
        return {
          at,
          kind: 'prompt',
          id: payload.item.client_id,
          text: payload.item.content,
          thread: payload.thread_id,
        };
      case 'token_count': {
        const { last_token_usage: usage, total_token_usage: sum } = payload.info;
        return { at, kind: 'usage', usage, total: sum.total_tokens };
      }
      case 'turn_aborted':
        return { at, kind: 'ending', event: { type: 'interrupted' } };
      case 'task_complete': {
        const event: AgentEvent = payload.error
          ? { type: 'failed', message: readableError(payload.error.message) }
          : { type: 'finished', reply: payload.last_agent_message ?? '' };
        return { at, kind: 'ending', event };
      }
    }
  });
