import { connect } from '../connect.js';
import type { SessionOption } from '../options.js';
import { describeOutcome } from '../output/describe-session.js';
import { printResult } from '../output/print.js';
import { pickSession } from '../terminal.js';

export default async function interrupt(options: SessionOption): Promise<void> {
  const client = connect();
  printResult(
    options,
    await client.interrupt(await pickSession(client, options.session, 'change')),
    describeOutcome,
  );
}
