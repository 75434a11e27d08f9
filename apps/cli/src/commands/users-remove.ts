import { connect } from '../connect.js';
import type { JsonOption } from '../options.js';
import { printResult } from '../output/print.js';

export default async function removeUser(name: string, options: JsonOption): Promise<void> {
  printResult(
    options,
    await connect().removeUser(name),
    () => `${name} is removed. Their machines and sessions stay until you remove them.`,
  );
}
