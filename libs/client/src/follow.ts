import type { StreamMessage, StreamRequest, TimelineEntry } from '#protocol';
import type { MusterClient } from './client.js';
import { ApiError, UnreachableError } from './errors.js';
import type { Endpoint } from './http.js';
import { Outage, type PersistOptions } from './persist.js';
import { openSocket } from './stream.js';

/** A quiet session sends nothing, so a stream that lasts this long has shown that it works. */
const HEALTHY_MS = 30_000;

async function* overOneSocket(
  endpoint: Endpoint,
  session: string,
  after: number,
): AsyncGenerator<TimelineEntry> {
  const events = process.getBuiltinModule('node:events');
  const socket = await openSocket(endpoint, '/v1/stream', () => undefined);
  try {
    socket.send(JSON.stringify({ event: 'follow', data: { session, after } } satisfies StreamRequest));
    for await (const [text] of events.on(socket, 'message', { close: ['close'] })) {
      const message = JSON.parse(String(text)) as StreamMessage;
      if (message.event === 'problem') throw new ApiError(message.data);
      if (message.event !== 'entry') continue;
      const { seq, at, event } = message.data;
      yield { seq, at, event };
    }
    throw new UnreachableError(endpoint.url, new Error('the stream closed'));
  } finally {
    socket.terminate();
  }
}

/**
 * A session's events after the one numbered `after`, old and new, each once and in order. It goes on until the
 * caller leaves the loop, or the coordinator has been away for a minute.
 */
export async function* followEvents(
  { endpoint }: MusterClient,
  session: string,
  { after = 0, ...patience }: PersistOptions & { after?: number } = {},
): AsyncGenerator<TimelineEntry, never> {
  const outage = new Outage(patience);
  for (;;) {
    const openedAt = performance.now();
    try {
      for await (const entry of overOneSocket(endpoint, session, after)) {
        outage.end();
        after = entry.seq;
        yield entry;
      }
    } catch (error) {
      if (performance.now() - openedAt > HEALTHY_MS) outage.end();
      await outage.rideOut(error);
    }
  }
}
