import { allPages, type MusterClient } from '#client';
import type { TimelineEntry, TimelineEvent } from '#protocol';
import { connect } from '../connect.js';
import type { SessionOption } from '../options.js';
import { describeSession } from '../output/describe-session.js';
import { printResult } from '../output/print.js';
import { pickSession } from '../terminal.js';

type View = Extract<TimelineEvent, { kind: 'view' }>;

/** A view takes the place of an earlier one with its id. */
async function viewsOf(client: MusterClient, session: string): Promise<View[]> {
  const entries = await allPages<TimelineEntry>((last, limit) =>
    client.events(session, { after: last?.seq ?? 0, kind: 'view', limit }),
  );
  const views = entries.map(({ event }) => event as View);
  return [...new Map(views.map((view) => [view.id, view])).values()];
}

export default async function show(
  options: SessionOption & { file?: boolean; views?: boolean },
): Promise<void> {
  const client = connect();
  const reference = await pickSession(client, options.session, 'read');
  if (options.file)
    return printResult(options, await client.choiceFile(reference), ({ text }) => text.trimEnd());
  if (!options.views) return printResult(options, await client.session(reference), describeSession);
  printResult(options, await viewsOf(client, reference), (views) =>
    views.map(({ title, markdown }) => `# ${title}\n\n${markdown}`).join('\n\n'),
  );
}
