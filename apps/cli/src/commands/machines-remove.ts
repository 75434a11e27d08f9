import { connect } from '../connect.js';
import type { JsonOption } from '../options.js';
import { printResult } from '../output/print.js';

export default async function removeMachine(
  machine: string,
  options: JsonOption & { force?: boolean },
): Promise<void> {
  printResult(
    options,
    await connect().removeMachine(machine, options.force),
    ({ name }) => `${name} is removed, and its key is revoked.`,
  );
}
