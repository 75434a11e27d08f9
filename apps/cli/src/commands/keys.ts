import { connect } from '../connect.js';
import type { SessionOption } from '../options.js';
import { describeOutcome } from '../output/describe-session.js';
import { printResult } from '../output/print.js';
import { pickSession } from '../terminal.js';

export default async function pressKeys(
  keys: string[],
  options: SessionOption & { choice?: string },
): Promise<void> {
  const client = connect();
  const reference = await pickSession(client, options.session, 'change');
  printResult(options, await client.keys(reference, { keys, choice: options.choice }), describeOutcome);
}
