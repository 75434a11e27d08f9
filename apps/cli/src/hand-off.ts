import { describeHandoff, isHandoffFault } from '#timeline/words';
import { awaitEnding, requireHandedOff } from './await-ending.js';
import { connect } from './connect.js';
import type { SessionOption } from './options.js';
import { printResult } from './output/print.js';
import { Patience } from './patience.js';
import { pickSession } from './terminal.js';

/** Fails unless what was asked for is done, was done before, or is under way. */
export async function handOff(merge: boolean, options: SessionOption): Promise<void> {
  const client = connect();
  const asked = await client.handOff(await pickSession(client, options.session, 'end'), merge);
  const session = await awaitEnding(client, asked, new Patience(undefined));
  const { name, machine, activity, handoff } = session;
  if (activity || !handoff) throw new Error(`The handoff of ${name} goes on once ${machine} is back online.`);

  printResult(options, session, () =>
    isHandoffFault(handoff) ? '' : `The handoff ${describeHandoff(handoff)}`,
  );
  requireHandedOff(session);
  const outcome = handoff.outcome === 'failed' ? undefined : handoff.merge?.outcome;
  if (merge && (!outcome || outcome === 'failed')) throw new Error('Nothing was merged.');
}
