import { connect } from '../connect.js';
import type { StartFlags } from '../options.js';
import { describeSession } from '../output/describe-session.js';
import { note, printResult } from '../output/print.js';
import { startSession } from '../start-session.js';
import { namedSession, thisTerminal } from '../terminal.js';

export default async function start(prompt: string | undefined, flags: StartFlags): Promise<void> {
  const client = connect();
  const session = await startSession(client, prompt, flags, false);
  try {
    await client.bind({
      terminal: await thisTerminal(),
      session: session.id,
      started: true,
      named: namedSession(),
    });
  } catch (error) {
    // The session runs all the same, and a failure here would invite a second start.
    note(`This terminal could not be bound, so use -s ${session.name}. ${(error as Error).message}`);
  }
  printResult(flags, session, describeSession);
}
