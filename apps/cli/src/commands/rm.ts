import { connect } from '../connect.js';
import type { SessionOption } from '../options.js';
import { printResult } from '../output/print.js';
import { pickSession } from '../terminal.js';

export default async function rm(options: SessionOption & { force?: boolean }): Promise<void> {
  const client = connect();
  const session = await client.removeWorktree(
    await pickSession(client, options.session, 'end'),
    options.force,
  );
  printResult(options, session, ({ workspace }) => `Removed ${workspace} and its local branch.`);
}
