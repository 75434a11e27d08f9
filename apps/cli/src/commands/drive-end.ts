import { connect } from '../connect.js';
import type { DriveOption } from '../drives/start-drive.js';
import { describeDrive } from '../output/describe-drive.js';
import { printResult } from '../output/print.js';

export default async function end(
  word: 'met' | 'unmet',
  summary: string | undefined,
  options: DriveOption,
): Promise<void> {
  printResult(
    options,
    await connect().endDrive(options.drive ?? 'current', { goalMet: word === 'met', summary }),
    describeDrive,
  );
}
