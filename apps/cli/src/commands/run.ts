import { awaitTurn, printOutcome } from '../await-turn.js';
import { connect } from '../connect.js';
import type { StartFlags, TimeoutOption } from '../options.js';
import { note } from '../output/print.js';
import { Patience } from '../patience.js';
import { startSession } from '../start-session.js';

export default async function run(prompt: string, flags: StartFlags & TimeoutOption): Promise<void> {
  const client = connect();
  // The coordinator finishes the session, so that happens even if this command is gone by then.
  const session = await startSession(client, prompt, flags, true);
  const patience = new Patience(flags.timeout);
  const turn = await awaitTurn(client, session.turnId!, patience, { json: flags.json, ask: true });
  try {
    printOutcome(turn, flags);
  } finally {
    const { openTurns } = await patience.persist(() => client.session(session.id));
    // This waits for the ending that is already under way.
    if (openTurns === 0 && turn.state !== 'unconfirmed')
      await patience.persist(() => client.end(session.id, 'finish'));
    else
      note(`The session ${session.name} is still running. End it with \`muster stop -s ${session.name}\`.`);
  }
}
