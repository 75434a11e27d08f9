import { connect } from '../connect.js';
import type { StartFlags } from '../options.js';
import { describeSession } from '../output/describe-session.js';
import { printResult } from '../output/print.js';
import { readPrompt } from '../read-prompt.js';
import { startSession } from '../start-session.js';
import { bindStarted } from '../terminal.js';

export default async function start(prompt: string | undefined, flags: StartFlags): Promise<void> {
  const client = connect();
  const session = await startSession(client, prompt && (await readPrompt(prompt)), flags, false);
  await bindStarted(client, session);
  printResult(flags, session, describeSession);
}
