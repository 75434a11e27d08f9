import { connect } from '../connect.js';
import type { JsonOption } from '../options.js';
import { printResult } from '../output/print.js';

export default async function remove(name: string, options: JsonOption): Promise<void> {
  printResult(options, await connect().removePlan(name), () => `Removed the plan ${name}.`);
}
