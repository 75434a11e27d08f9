import { z } from 'zod';
import type { AgentEvent } from '../channel/agent-event.js';
import { Log, type LogPosition } from '../channel/log.js';
import { tokenCount } from '../channel/usage.js';
import type { Channel } from '../channel/channel.js';

/** `asking` comes before each permission dialog, with its command. */
export type DemoRecord = AgentEvent | { type: 'asking'; command: string };

const demoRecord: z.ZodType<DemoRecord> = z.discriminatedUnion('type', [
  z.object({ type: z.literal('submitted'), text: z.string() }),
  z.object({ type: z.literal('finished'), reply: z.string() }),
  z.object({ type: z.literal('failed'), message: z.string() }),
  z.object({ type: z.literal('interrupted') }),
  z.object({ type: z.literal('asking'), command: z.string() }),
  z.object({ type: z.literal('text'), text: z.string() }),
  z.object({ type: z.literal('action'), label: z.string() }),
  z.object({ type: z.literal('notice'), message: z.string() }),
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
export const demoChannel: Channel<LogPosition & { pending?: string[] }> = {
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
    const events: AgentEvent[] = [];
    for (const record of new Log(host, cursor, demoRecord).takeAll()) {
      cursor.pending = record.type === 'asking' ? [record.command] : [];
      if (record.type !== 'asking') events.push(record);
    }
    return { events, cursor, pending: cursor.pending };
  },
};
