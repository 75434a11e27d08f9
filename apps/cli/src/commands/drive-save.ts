import { connect } from '../connect.js';
import type { DriveOption } from '../drives/start-drive.js';
import { printResult } from '../output/print.js';

export default async function save(name: string, options: DriveOption): Promise<void> {
  const saved = await connect().savePlan({ name, drive: options.drive ?? 'current' });
  printResult(
    options,
    saved,
    ({ plan }) => `Saved ${plan.steps.length} steps. To run them: muster plans run ${name}`,
  );
}
