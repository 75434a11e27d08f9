import { connect } from '../connect.js';
import type { JsonOption } from '../options.js';
import { printResult } from '../output/print.js';

export default async function drain(
  machine: string,
  options: JsonOption & { undo?: boolean },
): Promise<void> {
  printResult(options, await connect().drain(machine, !options.undo), ({ name, draining, sessions }) =>
    draining
      ? `${name} takes no new sessions. ${sessions} are still running there.`
      : `${name} takes new sessions again.`,
  );
}
