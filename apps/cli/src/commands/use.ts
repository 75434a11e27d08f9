import { connect } from '../connect.js';
import { CliError } from '../exit.js';
import type { SessionOption } from '../options.js';
import { printResult } from '../output/print.js';
import { namedSession, thisTerminal } from '../terminal.js';

export default async function use(
  argument: string | undefined,
  options: SessionOption & { none?: boolean },
): Promise<void> {
  const session = argument ?? options.session ?? null;
  if ((session === null) === !options.none) throw new CliError('usage', 'Give either a session or --none.');

  const bound = await connect().bind({
    terminal: await thisTerminal(),
    session,
    started: false,
    named: namedSession(),
  });
  if (session !== null && bound.keys.length === 0) {
    throw new Error(
      'Nothing was bound: MUSTER_SESSION_ID is set, or this terminal has no key. See `muster whoami`.',
    );
  }
  printResult(options, bound, () =>
    session === null ? 'This terminal is unbound.' : `This terminal now uses ${session}.`,
  );
}
