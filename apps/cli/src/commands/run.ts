import type { MusterClient } from '#client';
import type { Session, Turn } from '#protocol';
import { isSettled, isTurnOver, needsPerson } from '#protocol/plain';
import { askPerson } from '../ask-person.js';
import { notEnded, requireHandedOff } from '../await-ending.js';
import { awaitTurn, requireDone } from '../await-turn.js';
import { connect } from '../connect.js';
import { CliError } from '../exit.js';
import type { StartFlags, TimeoutOption } from '../options.js';
import { describeRemains } from '../output/describe-remains.js';
import { describeStep } from '../output/describe-session.js';
import { note, print, printJson } from '../output/print.js';
import { progress } from '../output/progress.js';
import { Patience, STEP_SECONDS } from '../patience.js';
import { readPrompt } from '../read-prompt.js';
import { startSession } from '../start-session.js';

type Flags = StartFlags & TimeoutOption;

export default async function run(prompt: string | undefined, flags: Flags): Promise<void> {
  if (prompt === undefined && !flags.queue) throw new CliError('usage', 'Give a prompt, or --queue.');
  const client = connect();
  // The coordinator finishes the session, so that happens even if this command is gone by then.
  const started = await startSession(client, prompt && (await readPrompt(prompt)), flags, true);
  const patience = new Patience(flags.timeout);
  const { session, last } = await follow(client, started, patience, flags);
  const { name, status, outcome, detail } = session;

  if (flags.json) printJson({ ...last, session });
  if (status === 'ended') describeRemains(session).forEach(note);
  else if (last?.state !== 'unconfirmed') throw notEnded(session, patience);
  else note(`The session ${name} is still running. End it with \`muster stop -s ${name}\`.`);
  // A stop says more than the turn that it cut short.
  if (last && outcome !== 'stopped') requireDone(last);
  if (outcome !== 'done')
    throw new Error(`${name} has ${outcome}: ${detail}. See \`muster events -s ${name}\`.`);
  requireHandedOff(session);
}

/** Prints each reply until the session has settled. Answers, failed checks and the queue all add turns. */
async function follow(
  client: MusterClient,
  { id, turnId }: Session & { turnId: string | null },
  patience: Patience,
  { json }: Flags,
): Promise<{ session: Session; last?: Turn }> {
  const seen = new Set<string>();
  let last: Turn | undefined;
  const see = async (next: string): Promise<void> => {
    seen.add(next);
    last = await awaitTurn(client, next, patience, { json, ask: true });
    if (!json && last.state === 'done') print(last.reply ?? '');
  };

  if (turnId) await see(turnId);
  for (;;) {
    const wait = patience.seconds(STEP_SECONDS);
    const session = await patience.persist(() => client.session(id, { wait }));
    const turns = (await patience.persist(() => client.turns(id))).filter((turn) => !seen.has(turn.id));
    // A turn that waits behind a question is left until that is answered.
    const due = turns.filter(({ state }) => isTurnOver(state) || state === 'delivered');
    for (const turn of due) await see(turn.id);
    if (due.length > 0) continue;

    if (needsPerson(session) && (await askPerson(client, session))) continue;
    if (isSettled(session) || patience.isOver) return { session, last };
    progress(describeStep(session));
  }
}
