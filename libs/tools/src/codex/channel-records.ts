import { z } from 'zod';
import type { AgentEvent } from '../agent-event.js';
import { parseJson } from '../channel-log.js';

const time = z.iso.datetime().transform(Date.parse);
const text = z
  .array(z.object({ text: z.string().optional() }))
  .transform((items) => items.map((item) => item.text ?? '').join(''));

/** What was done in this pane, from its session log. */
export type Input = { at: number } & ({ kind: 'prompt'; id: string; text: string } | { kind: 'interrupt' });

export const input = z
  .object({
    kind: z.literal('op'),
    ts: time,
    payload: z.union([
      z.literal('Interrupt'),
      z.object({ UserTurn: z.object({ client_user_message_id: z.string(), items: text }) }),
    ]),
  })
  .transform(({ ts: at, payload }): Input => {
    if (payload === 'Interrupt') return { at, kind: 'interrupt' };
    return { at, kind: 'prompt', id: payload.UserTurn.client_user_message_id, text: payload.UserTurn.items };
  });

export type RolloutRecord = { at: number } & (
  { kind: 'prompt'; id: string; text: string; thread: string } | { kind: 'ending'; event: AgentEvent }
);

const payload = z.discriminatedUnion('type', [
  z.object({
    type: z.literal('item_completed'),
    thread_id: z.string(),
    item: z.object({ type: z.literal('UserMessage'), client_id: z.string(), content: text }),
  }),
  z.object({
    type: z.literal('task_complete'),
    last_agent_message: z.string().nullish(),
    error: z.object({ message: z.string() }).nullish(),
  }),
  z.object({ type: z.literal('turn_aborted') }),
]);

export const rolloutRecord = z
  .object({ type: z.literal('event_msg'), timestamp: time, payload })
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
      case 'turn_aborted':
        return { at, kind: 'ending', event: { type: 'interrupted' } };
      case 'task_complete': {
        const event: AgentEvent = payload.error
          ? { type: 'failed', message: readable(payload.error.message) }
          : { type: 'finished', reply: payload.last_agent_message ?? '' };
        return { at, kind: 'ending', event };
      }
    }
  });

const apiError = z.object({ error: z.object({ message: z.string() }) });

/** For a rejected request codex records the whole body of the API's response. */
function readable(message: string): string {
  return parseJson(apiError, message)?.error.message ?? message;
}
