import { connect } from '../connect.js';
import { CliError } from '../exit.js';
import type { SessionOption } from '../options.js';
import { describeOutcome } from '../output/describe-session.js';
import { printResult } from '../output/print.js';
import { pickSession } from '../terminal.js';

export default async function answer(
  picked: string[],
  options: SessionOption & { choice?: string; none?: boolean },
): Promise<void> {
  if ((picked.length === 0) !== !!options.none)
    throw new CliError('usage', 'Give the id or label of an option, or --none for an empty checklist.');
  const client = connect();
  const reference = await pickSession(client, options.session, 'change');
  const option = picked.length === 1 ? picked[0]! : picked;
  const session = await client.answer(reference, { option, choice: options.choice });
  printResult(options, session, () => `Answered. ${describeOutcome(session)}`);
}
