import { connect } from '../connect.js';
import type { JsonOption } from '../options.js';
import { printResult } from '../output/print.js';

export default async function removeProject(name: string, options: JsonOption): Promise<void> {
  printResult(options, await connect().removeProject(name), () => `The project ${name} is removed.`);
}
