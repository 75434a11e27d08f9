import { connect } from '../connect.js';
import type { JsonOption } from '../options.js';
import { note, printResult } from '../output/print.js';

export default async function dashboard(options: JsonOption): Promise<void> {
  printResult(options, await connect().loginLink(), ({ url }) => url);
  if (!options.json) note('It logs one browser in as you, within 15 minutes.');
}
