import type { Diff } from '#protocol';
import { connect } from '../connect.js';
import type { SessionOption } from '../options.js';
import { table } from '../output/layout.js';
import { note, print, printJson } from '../output/print.js';
import { during } from '../output/progress.js';
import { pickSession } from '../terminal.js';

function describeFiles({ files }: Diff): string {
  return table(
    null,
    files.map(({ path, added, removed }) => [added === null ? 'binary' : `+${added} -${removed}`, path]),
  );
}

export default async function diff(options: SessionOption & { stat?: boolean }): Promise<void> {
  const client = connect();
  const changes = await during(
    'Reading its changes',
    client.diff(await pickSession(client, options.session, 'read')),
  );
  if (options.json) return printJson(changes);
  if (changes.files.length === 0) return note('There are no changes.');
  print(options.stat ? describeFiles(changes) : changes.patch.replace(/\n$/, ''));
  if (changes.truncated) note('This is cut at 2 MB or 10,000 files. The rest is in the workspace.');
}
