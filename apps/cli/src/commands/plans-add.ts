import { connect } from '../connect.js';
import { readPlanFile } from '../drives/start-drive.js';
import type { JsonOption } from '../options.js';
import { printResult } from '../output/print.js';

export default async function add(
  name: string,
  file: string,
  options: JsonOption & { url?: string },
): Promise<void> {
  const saved = await connect().savePlan({ name, text: await readPlanFile(file), url: options.url });
  printResult(options, saved, ({ plan }) => `Saved ${plan.steps.length} steps as ${name}.`);
}
