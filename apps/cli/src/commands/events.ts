import { allPages, followEvents } from '#client';
import type { TimelineEntry } from '#protocol';
import { connect } from '../connect.js';
import type { SessionOption } from '../options.js';
import { describeEntry } from '../output/describe-event.js';
import { note, printResult } from '../output/print.js';
import { noteAway } from '../patience.js';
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

  for (const entry of entries) printResult(options, entry, describeEntry);
  if (status === 'ended') return;

  // What came between the two requests may hold the end already.
  const isLast = endWatcher(seq);
  if (entries.some(isLast)) return;
  const after = entries.at(-1)?.seq ?? from;
  for await (const entry of followEvents(client, id, { after, onAway: noteAway })) {
    printResult(options, entry, describeEntry);
    if (isLast(entry)) return;
  }
}

/** Tells which entry ends the session. One that was resumed has earlier ends, at or before `seq`. */
function endWatcher(seq: number): (entry: TimelineEntry) => boolean {
  let isEnding = false;
  return ({ seq: at, event }) => {
    if (at > seq && event.kind === 'status') isEnding = event.status === 'ended';
    return isEnding && event.kind === 'end';
  };
}
