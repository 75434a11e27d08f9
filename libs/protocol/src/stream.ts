import { z } from 'zod';
import type { TimelineEntry } from './event.js';
import type { Problem } from './problem.js';
import { Position } from './query.js';
import type { Session } from './session.js';
import { Name } from './text.js';

/** What a client sends on `/v1/stream`. */
export const StreamRequest = z.discriminatedUnion('event', [
  z.object({
    event: z.literal('follow'),
    data: z.strictObject({ session: Name, after: Position.default(0) }),
  }),
  z.object({ event: z.literal('unfollow'), data: z.strictObject({ session: Name }) }),
  z.object({ event: z.literal('list') }),
  z.object({ event: z.literal('ping') }),
]);
export type StreamRequest = z.infer<typeof StreamRequest>;

/** What the coordinator sends back. */
export type StreamMessage =
  | { event: 'entry'; data: TimelineEntry & { sessionId: string } }
  | { event: 'sessions'; data: Session[] }
  | { event: 'session'; data: Session }
  | { event: 'pong' }
  | { event: 'problem'; data: Problem };
