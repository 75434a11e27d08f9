import { connect } from '../connect.js';
import type { SessionOption } from '../options.js';
import { printResult } from '../output/print.js';
import { pickSession } from '../terminal.js';

export default async function autopilot(
  state: 'on' | 'off' | undefined,
  options: SessionOption,
): Promise<void> {
  const client = connect();
  const reference = await pickSession(client, options.session, state ? 'change' : 'read');
  const session = await (state ? client.autopilot(reference, state === 'on') : client.session(reference));
  printResult(options, session, () => (session.autopilot ? 'on' : 'off'));
}
