import { allPages, ApiError, openSocket, type MusterClient } from '#client';
import type { StreamMessage, StreamRequest, TimelineEntry } from '#protocol';
import { connect } from '../connect.js';
import type { SessionOption } from '../options.js';
import { describeEntry } from '../output/describe-event.js';
import { note, printResult } from '../output/print.js';
import { Patience } from '../patience.js';
import { pickSession } from '../terminal.js';

interface Options extends SessionOption {
  all?: boolean;
  after?: number;
  follow?: boolean;
}

export default async function events(options: Options): Promise<void> {
  const client = connect();
  const { id, status, seq } = await client.session(await pickSession(client, options.session, 'read'));
  const from = options.after ?? (options.all ? 0 : undefined);
  const entries =
    from === undefined
      ? await client.events(id)
      : await allPages<TimelineEntry>((last, limit) =>
          client.events(id, { after: last?.seq ?? from, limit }),
        );
  if (from === undefined && (entries[0]?.seq ?? 1) > 1)
    note(`These are the latest ${entries.length}. Add --all for the rest.`);
  if (!options.follow) return printResult(options, entries, (all) => all.map(describeEntry).join('\n'));

  const position = { after: from ?? 0, ended: status === 'ended' };
  let isEnding = false;
  const show = (entry: TimelineEntry): boolean => {
    printResult(options, entry, describeEntry);
    position.after = entry.seq;
    // A session that was resumed has earlier ends.
    if (entry.seq > seq && entry.event.kind === 'status') isEnding = entry.event.status === 'ended';
    return (position.ended ||= isEnding && entry.event.kind === 'end');
  };
  entries.forEach(show);
  const patience = new Patience(undefined);
  while (!position.ended) await patience.persist(() => follow(client, id, position.after, show));
}

/** Shows entries until `show` says that one was the last, or the socket closes. */
async function follow(
  client: MusterClient,
  session: string,
  after: number,
  show: (entry: TimelineEntry) => boolean,
): Promise<void> {
  const socket = await openSocket(client.endpoint, '/v1/stream', () => undefined);
  socket.send(JSON.stringify({ event: 'follow', data: { session, after } } satisfies StreamRequest));
  await new Promise((resolve, reject) => {
    socket.on('close', resolve);
    socket.on('message', (text: Buffer) => {
      const message = JSON.parse(text.toString()) as StreamMessage;
      if (message.event === 'problem') reject(new ApiError(message.data));
      if (message.event !== 'entry') return;
      const { seq, at, event } = message.data;
      if (show({ seq, at, event })) resolve(undefined);
    });
  }).finally(() => socket.terminate());
}
