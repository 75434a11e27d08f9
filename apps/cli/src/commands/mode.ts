import type { Mode } from '#protocol';
import { connect } from '../connect.js';
import type { SessionOption } from '../options.js';
import { printResult } from '../output/print.js';
import { pickSession } from '../terminal.js';

export default async function mode(target: Mode | undefined, options: SessionOption): Promise<void> {
  const client = connect();
  const reference = await pickSession(client, options.session, target === undefined ? 'read' : 'change');
  const session = await (target === undefined
    ? client.session(reference)
    : client.setMode(reference, target));
  printResult(options, session, () => session.mode);
}
