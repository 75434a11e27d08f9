import { connect } from '../connect.js';
import type { JsonOption } from '../options.js';
import { describeTurn } from '../output/describe-turn.js';
import { printResult } from '../output/print.js';

export default async function cancel(turn: string, options: JsonOption): Promise<void> {
  printResult(options, await connect().cancel(turn), describeTurn);
}
