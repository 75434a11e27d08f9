import { describeArmed } from '#timeline/words';
import { connect } from '../connect.js';
import type { SessionOption } from '../options.js';
import { note, printResult } from '../output/print.js';
import { pickSession } from '../terminal.js';

export default async function arm(level: 'none' | 'push' | 'pr', options: SessionOption): Promise<void> {
  const client = connect();
  const reference = await pickSession(client, options.session, 'change');
  const session = await client.arm(reference, { push: level !== 'none', pr: level === 'pr' });
  printResult(options, session, () => `Armed: ${describeArmed(session.armed!)}.`);
  const { handoff, offline, machine } = session;
  if (level !== 'pr' && offline && handoff?.outcome !== 'failed' && handoff?.merge?.outcome === 'auto-armed')
    note(`GitHub's auto-merge stays on until ${machine} is back online, unless you turn it off on GitHub.`);
}
