import { currentPane } from '#home';
import type { SignalTag } from '#protocol';
import { connect } from '../connect.js';
import type { SessionOption } from '../options.js';
import { printResult } from '../output/print.js';
import { readPrompt } from '../read-prompt.js';
import { pickSession } from '../terminal.js';

export default async function signal(tag: SignalTag, options: SessionOption): Promise<void> {
  const client = connect();
  const own = options.session === undefined ? currentPane()?.sessionId : undefined;
  const reference = own ?? (await pickSession(client, options.session, 'change'));
  // An agent's shell may hold stdin open, and this signal has no body to wait for.
  const body = tag === 'ready-for-merge' ? '' : await readPrompt('-', 'body');
  printResult(options, await client.signal(reference, tag, body), () => '');
}
