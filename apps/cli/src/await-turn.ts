import type { MusterClient } from '#client';
import type { Turn } from '#protocol';
import { isTurnOver, needsPerson } from '#protocol/plain';
import { askPerson } from './ask-person.js';
import { CliError } from './exit.js';
import type { JsonOption } from './options.js';
import { describeNeed, describeStep } from './output/describe-session.js';
import { note, print, printJson } from './output/print.js';
import { progress } from './output/progress.js';
import { STEP_SECONDS, type Patience } from './patience.js';

interface Options extends JsonOption {
  /** Put a dialog to the person at this terminal, if there is one. */
  ask?: boolean;
}

/** Waits for a turn to end. Exits 3 when the session needs a person first, and 4 when time runs out. */
export async function awaitTurn(
  client: MusterClient,
  id: string,
  patience: Patience,
  options: Options,
): Promise<Turn> {
  let lastReason: string | null = null;
  let most: number | undefined = STEP_SECONDS;
  for (;;) {
    const turn = await patience.persist(() =>
      client.turn(id, { wait: patience.seconds(most), until: 'attention' }),
    );
    if (isTurnOver(turn.state)) return turn;
    // Once it is typed, nothing can hold it that the request would not report at once.
    if (turn.state === 'delivered') most = undefined;

    const session = await patience.persist(() => client.session(turn.sessionId));
    const again = `muster wait --turn ${id}`;
    if (needsPerson(session)) {
      if (options.ask && (await askPerson(client, session))) continue;
      if (options.json) printJson(turn);
      throw new CliError(
        'needsPerson',
        `${describeNeed(session)}\nThe turn is ${turn.state}. For its reply: ${again}`,
      );
    }
    if (patience.isOver) {
      if (options.json) printJson(turn);
      const why = turn.reason ? ` (${turn.reason})` : '';
      throw new CliError(
        'timedOut',
        `After ${patience.timeout} s the turn is still ${turn.state}${why}. Keep waiting with \`${again}\`.`,
      );
    }
    if (turn.reason && turn.reason !== lastReason) note(`The turn is held: ${turn.reason}.`);
    lastReason = turn.reason;
    if (!turn.reason) progress(describeStep(session));
  }
}

export function requireDone({ state, reason }: Turn): void {
  if (state !== 'done') throw new Error(`The turn ended as ${state}: ${reason ?? 'no reason was given'}`);
}

/** Prints the reply of a turn that is over, or fails with the reason that it has none. */
export function printOutcome(turn: Turn, { json }: JsonOption): void {
  if (json) printJson(turn);
  requireDone(turn);
  if (!json) print(turn.reply ?? '');
}
