import { connect } from '../connect.js';
import type { SessionOption } from '../options.js';
import { printResult } from '../output/print.js';
import { during } from '../output/progress.js';
import { pickSession } from '../terminal.js';

export default async function rm(options: SessionOption & { force?: boolean }): Promise<void> {
  const client = connect();
  const reference = await pickSession(client, options.session, 'end');
  const session = await during('Removing its worktree', client.removeWorktree(reference, options.force));
  printResult(options, session, ({ workspace }) => `Removed ${workspace} and its local branch.`);
}
