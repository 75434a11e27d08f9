import { connect } from '../connect.js';
import type { JsonOption } from '../options.js';
import { printResult } from '../output/print.js';

export default async function testWebhook(name: string, options: JsonOption): Promise<void> {
  const tested = await connect().testWebhook(name);
  const { origin, lastError } = tested;
  printResult(options, tested, () => (lastError ? '' : `${origin} took the test message.`));
  if (lastError) throw new Error(`The test message to ${origin} failed: ${lastError}.`);
}
