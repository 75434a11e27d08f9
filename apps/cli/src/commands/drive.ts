import { connect } from '../connect.js';
import {
  awaitVerdict,
  readPlanFile,
  requireYes,
  startDrive,
  type PlaceFlags,
} from '../drives/start-drive.js';
import { describeDrive } from '../output/describe-drive.js';
import { printResult } from '../output/print.js';
import { during } from '../output/progress.js';
import { Patience } from '../patience.js';

interface Options extends PlaceFlags {
  plan?: string;
  goal?: string;
  tool?: string;
  persona?: string;
  mode?: string;
  maxSteps?: number;
  confirmDangerous?: boolean;
  wait?: boolean;
}

export default async function drive(options: Options): Promise<void> {
  const client = connect();
  const patience = new Patience(options.timeout);
  const { goal, tool, persona, mode, maxSteps, confirmDangerous, wait } = options;
  const plan = options.plan === undefined ? undefined : await readPlanFile(options.plan);
  const started = await startDrive(
    client,
    options,
    { goal, tool },
    { plan, persona, mode, maxSteps, confirmDangerous },
  );
  const last = wait ? await during('Driving', awaitVerdict(client, started, patience)) : started;
  printResult(options, last, describeDrive);
  if (wait || last.ok === false) requireYes([last], patience);
}
