import { isPassing, UnreachableError } from '#client';
import type { Turn } from '#protocol';
import { isTurnOver } from '#protocol/plain';
import { awaitTurn, printOutcome } from '../await-turn.js';
import { connect } from '../connect.js';
import type { SessionOption, TimeoutOption } from '../options.js';
import { describeTurn } from '../output/describe-turn.js';
import { printResult } from '../output/print.js';
import { Patience, STEP_SECONDS } from '../patience.js';
import { readPrompt } from '../read-prompt.js';
import { pickSession } from '../terminal.js';

interface Options extends SessionOption, TimeoutOption {
  wait?: boolean;
  key?: string;
  command?: boolean;
  expiresIn?: number;
}

export default async function send(argument: string, options: Options): Promise<void> {
  const client = connect();
  const text = await readPrompt(argument);
  const session = await pickSession(client, options.session, 'change');
  const patience = new Patience(options.timeout);

  // With a key, a request whose answer was lost can be made again and cannot double the prompt.
  const key =
    options.key ?? `${Date.now().toString(36)}-${process.pid}-${Math.random().toString(36).slice(2)}`;
  const request = (): Promise<Turn> =>
    client.send(session, text, {
      command: options.command,
      expiresIn: options.expiresIn,
      // A header holds printable ASCII only.
      key: key.replace(/[^!-~]+/g, encodeURIComponent),
      ...(options.wait ? { wait: patience.seconds(STEP_SECONDS), until: 'attention' } : {}),
    });
  const turn = await request().catch(async (error: unknown) => {
    if (!isPassing(error) || (error instanceof UnreachableError && error.neverSent)) throw error;
    return patience.persist(request).catch((last: Error) => {
      if (isPassing(last)) last.message += ` The prompt may be queued: send it again with --key ${key}.`;
      throw last;
    });
  });

  if (!options.wait) return printResult(options, turn, describeTurn);
  printOutcome(isTurnOver(turn.state) ? turn : await awaitTurn(client, turn.id, patience, options), options);
}
