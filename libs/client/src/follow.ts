import type { StreamMessage, StreamRequest, TimelineEntry } from '#protocol';
import type { MusterClient } from './client.js';
import { ApiError, isPassing } from './errors.js';
import { pause, persist, type PersistOptions } from './persist.js';
import { openSocket } from './stream.js';

/**
 * A session's events after the one numbered `after`, old and new, each once and in order, through restarts of the
 * coordinator. It goes on until the caller leaves the loop.
 */
export async function* followEvents(
  { endpoint }: MusterClient,
  session: string,
  { after = 0, ...patience }: PersistOptions & { after?: number } = {},
): AsyncGenerator<TimelineEntry, never> {
  const events = process.getBuiltinModule('node:events');
  for (;;) {
    const socket = await persist(() => openSocket(endpoint, '/v1/stream', () => undefined), patience);
    try {
      socket.send(JSON.stringify({ event: 'follow', data: { session, after } } satisfies StreamRequest));
      for await (const [text] of events.on(socket, 'message', { close: ['close'] })) {
        const message = JSON.parse(String(text)) as StreamMessage;
        if (message.event === 'problem') throw new ApiError(message.data);
        if (message.event !== 'entry') continue;
        const { seq, at, event } = message.data;
        after = seq;
        yield { seq, at, event };
      }
    } catch (error) {
      if (!isPassing(error)) throw error;
      await pause();
    } finally {
      socket.terminate();
    }
  }
}
