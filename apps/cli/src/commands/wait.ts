import type { Session } from '#protocol';
import { isSettled, needsPerson } from '#protocol/plain';
import { awaitTurn, printOutcome } from '../await-turn.js';
import { connect } from '../connect.js';
import { CliError } from '../exit.js';
import type { JsonOption, TimeoutOption } from '../options.js';
import { describeNeed, describeStep, SESSION_LIST } from '../output/describe-session.js';
import { printList } from '../output/print-list.js';
import { printJson } from '../output/print.js';
import { progress } from '../output/progress.js';
import { Patience } from '../patience.js';
import { pickSessions } from '../terminal.js';

interface Options extends JsonOption, TimeoutOption {
  session?: string[];
  turn?: string;
  any?: boolean;
}

export default async function wait(options: Options): Promise<void> {
  const client = connect();
  const patience = new Patience(options.timeout);
  if (options.turn !== undefined) {
    // Not repeated, so that a wrong address fails at once.
    await client.turn(options.turn);
    return printOutcome(await awaitTurn(client, options.turn, patience, options), options);
  }

  const references = await pickSessions(client, options.session, 'change');
  const first = await Promise.all(references.map((reference) => client.session(reference)));
  if (first.length > 1) progress(`Waiting for ${options.any ? 'one of ' : ''}${first.length} sessions`);
  const others = new AbortController();
  const waits = first.map(async (session) => {
    const { signal } = others;
    while (!isSettled(session) && !patience.isOver) {
      const { id } = session;
      if (first.length === 1) progress(describeStep(session));
      session = await patience.persist(
        () => client.session(id, { wait: patience.seconds() }, signal),
        signal,
      );
    }
    return session;
  });
  const sessions = await (
    options.any ? Promise.race(waits).then((one) => [one]) : Promise.all(waits)
  ).finally(() => others.abort());

  if (options.json) printJson(sessions.length === 1 ? sessions[0] : sessions);
  else printList(options, sessions, SESSION_LIST);
  judge(sessions, patience);
}

function judge(sessions: Session[], { timeout }: Patience): void {
  const needy = sessions.filter(needsPerson);
  if (needy.length > 0) throw new CliError('needsPerson', needy.map(describeNeed).join('\n\n'));

  const late = sessions.find((session) => !isSettled(session));
  if (late)
    throw new CliError(
      'timedOut',
      `After ${timeout} s, ${late.name} is ${late.status} with ${late.openTurns} open turns.`,
    );

  const broken = sessions.find(
    ({ status, outcome }) => status === 'exited' || status === 'lost' || outcome === 'failed',
  );
  if (broken) throw new Error(`${broken.name} is ${broken.status}: ${broken.detail ?? broken.outcome}`);
}
