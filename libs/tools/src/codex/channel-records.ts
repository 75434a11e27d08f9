import { z } from 'zod';
import type { AgentEvent } from '../channel/agent-event.js';
import { readableError } from '../channel/error.js';
import { isoTime, joinedText } from '../channel/log.js';
import type { QuotaWindow } from '../channel/progress.js';
import { tokenCount, usageFromGross, type Usage } from '../channel/usage.js';
import { responseItem, type ResponseItem } from './channel-steps.js';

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
  | { kind: 'usage'; usage: Usage; total: number; quota: QuotaWindow[] }
  | { kind: 'step'; item: ResponseItem }
);

const WINDOW_NAMES: Record<number, string> = { 300: 'five_hour', 10_080: 'seven_day' };

const quotaWindow = z
  .object({ used_percent: z.number(), window_minutes: z.number(), resets_at: z.number().nullish() })
  .transform(({ used_percent: percentUsed, window_minutes: minutes, resets_at: seconds }): QuotaWindow[] => [
    {
      window: WINDOW_NAMES[minutes] ?? `${minutes}_minute`,
      percentUsed,
      resetsAt: seconds ? seconds * 1000 : undefined,
    },
  ])
  .catch([]);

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
    rate_limits: z.object({ primary: quotaWindow, secondary: quotaWindow }).nullish(),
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

const eventRecord = z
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
        const { primary = [], secondary = [] } = payload.rate_limits ?? {};
        return { at, kind: 'usage', usage, total: sum.total_tokens, quota: [...primary, ...secondary] };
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

const stepRecord = z
  .object({ type: z.literal('response_item'), timestamp: isoTime, payload: responseItem })
  .transform(({ timestamp: at, payload: item }): RolloutRecord => ({ at, kind: 'step', item }));

export const rolloutRecord = z.union([eventRecord, stepRecord]);
