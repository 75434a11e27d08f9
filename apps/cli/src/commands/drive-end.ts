import { connect } from '../connect.js';
import type { DriveOption } from '../drives/start-drive.js';
import { CliError } from '../exit.js';
import { describeDrive } from '../output/describe-drive.js';
import { printResult } from '../output/print.js';

export default async function end(
  word: string,
  summary: string | undefined,
  options: DriveOption,
): Promise<void> {
  if (word !== 'met' && word !== 'unmet') throw new CliError('usage', 'Say met or unmet.');
  printResult(
    options,
    await connect().endDrive(options.drive ?? 'current', { goalMet: word === 'met', summary }),
    describeDrive,
  );
}
