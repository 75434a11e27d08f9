import { connect } from '../connect.js';
import type { JsonOption } from '../options.js';
import { printResult } from '../output/print.js';

export default async function removeWebhook(name: string, options: JsonOption): Promise<void> {
  printResult(options, await connect().removeWebhook(name), () => `The webhook ${name} is removed.`);
}
