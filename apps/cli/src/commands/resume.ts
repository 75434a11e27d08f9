import { connect } from '../connect.js';
import type { SessionOption } from '../options.js';
import { describeOutcome } from '../output/describe-session.js';
import { printResult } from '../output/print.js';
import { bindStarted, pickSession } from '../terminal.js';

export default async function resume(options: SessionOption): Promise<void> {
  const client = connect();
  const session = await client.resume(await pickSession(client, options.session, 'change'));
  await bindStarted(client, session);
  printResult(options, session, describeOutcome);
}
