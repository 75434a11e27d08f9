import { z } from 'zod';
import type { AgentEvent } from '../agent-event.js';
import { Log, type LogPosition } from '../channel-log.js';
import { tokenCount } from '../channel-usage.js';
import type { Channel } from '../channel.js';

const agentEvent: z.ZodType<AgentEvent> = z.discriminatedUnion('type', [
  z.object({ type: z.literal('submitted'), text: z.string() }),
  z.object({ type: z.literal('finished'), reply: z.string() }),
  z.object({ type: z.literal('failed'), message: z.string() }),
  z.object({ type: z.literal('interrupted') }),
  z.object({ type: z.literal('conversation'), id: z.string() }),
  z.object({
    type: z.literal('usage'),
    inputTokens: tokenCount,
    outputTokens: tokenCount,
    cacheReadTokens: tokenCount,
    cacheCreationTokens: tokenCount,
    costUsd: z.number().optional(),
  }),
]);

/** The demo agent appends one event per line to a file. */
export const demoChannel: Channel<LogPosition> = {
  plan({ dir }) {
    const path = `${dir}/events.jsonl`;
    return {
      args: [],
      env: { MUSTER_DEMO_EVENTS: path },
      files: { [path]: '' },
      cursor: { path, offset: 0 },
    };
  },

  read(from, host) {
    const cursor = { ...from };
    const log = new Log(host, cursor, agentEvent);
    const events: AgentEvent[] = [];
    for (let event = log.take(); event; event = log.take()) events.push(event);
    return { events, cursor };
  },
};
