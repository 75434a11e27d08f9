import { awaitEnding, notEnded, requireHandedOff } from './await-ending.js';
import { connect } from './connect.js';
import type { JsonOption, TimeoutOption } from './options.js';
import { describeRemains } from './output/describe-remains.js';
import { indent } from './output/layout.js';
import { print, printJson } from './output/print.js';
import { Patience, STEP_SECONDS } from './patience.js';
import { pickSessions } from './terminal.js';

export interface EndOptions extends JsonOption, TimeoutOption {
  session?: string[];
}

export async function endSessions(how: 'finish' | 'stop', options: EndOptions): Promise<void> {
  const client = connect();
  const patience = new Patience(options.timeout);
  const references = await pickSessions(client, options.session, 'end');
  // All are looked up first, so that one wrong name ends nothing.
  if (references.length > 1) await Promise.all(references.map((reference) => client.session(reference)));

  const sessions = await Promise.all(
    references.map(async (reference) =>
      awaitEnding(
        client,
        await client.end(reference, how, { wait: patience.seconds(STEP_SECONDS) }),
        patience,
      ),
    ),
  );
  const ended = sessions.filter(({ status }) => status === 'ended');
  if (options.json) printJson(sessions.length === 1 ? sessions[0] : sessions);
  else
    for (const each of ended)
      print([`${each.name}: ${each.outcome}`, ...describeRemains(each).map(indent)].join('\n'));

  const left = sessions.filter(({ status }) => status !== 'ended').map((each) => notEnded(each, patience));
  if (left[0]) throw Object.assign(left[0], { message: left.map(({ message }) => message).join('\n') });
  if (how === 'stop') return;
  ended.forEach(requireHandedOff);
  const barred = ended.find(
    ({ handoff }) => handoff?.outcome === 'skipped' && handoff.reason === 'check-failed',
  );
  if (barred) throw new Error(`The project's check failed. For its output: muster events -s ${barred.name}`);
}
