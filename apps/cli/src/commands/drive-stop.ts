import { connect } from '../connect.js';
import type { DriveOption } from '../drives/start-drive.js';
import { describeDrive } from '../output/describe-drive.js';
import { printResult } from '../output/print.js';

export default async function stop(options: DriveOption): Promise<void> {
  printResult(options, await connect().stopDrive(options.drive ?? 'current'), describeDrive);
}
