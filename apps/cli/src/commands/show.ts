import { connect } from '../connect.js';
import type { SessionOption } from '../options.js';
import { describeSession } from '../output/describe-session.js';
import { printResult } from '../output/print.js';
import { pickSession } from '../terminal.js';

export default async function show(options: SessionOption): Promise<void> {
  const client = connect();
  printResult(
    options,
    await client.session(await pickSession(client, options.session, 'read')),
    describeSession,
  );
}
