import { MAX_PAGE_SIZE } from '#protocol/plain';
import { connect } from '../connect.js';
import { awaitVerdict, requireYes, type DriveOption } from '../drives/start-drive.js';
import { describeDrive, describeSteps } from '../output/describe-drive.js';
import { printResult } from '../output/print.js';
import { during } from '../output/progress.js';
import { Patience } from '../patience.js';

export default async function show(options: DriveOption & { wait?: boolean }): Promise<void> {
  const client = connect();
  const patience = new Patience(options.timeout);
  const found = await client.drive(options.drive ?? 'current');
  const drive = options.wait ? await during('Driving', awaitVerdict(client, found, patience)) : found;
  const steps = await client.driveSteps(drive.id, { limit: MAX_PAGE_SIZE });
  printResult(options, { ...drive, steps }, () =>
    `${describeDrive(drive)}\n\n${describeSteps(steps)}`.trimEnd(),
  );
  if (options.wait) requireYes([drive], patience);
}
