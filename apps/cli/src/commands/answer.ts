import { connect } from '../connect.js';
import type { SessionOption } from '../options.js';
import { describeOutcome } from '../output/describe-session.js';
import { printResult } from '../output/print.js';
import { pickSession } from '../terminal.js';

export default async function answer(
  option: string,
  options: SessionOption & { choice?: string },
): Promise<void> {
  const client = connect();
  const reference = await pickSession(client, options.session, 'change');
  const session = await client.answer(reference, { option, choice: options.choice });
  printResult(options, session, () => `Answered. ${describeOutcome(session)}`);
}
