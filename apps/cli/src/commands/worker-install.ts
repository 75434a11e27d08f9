import { homedir } from 'node:os';
import { join } from 'node:path';
import { fileURLToPath } from 'node:url';
import { membershipFile, musterHome, readState, workerDir, writePrivateFile, type Membership } from '#home';
import { checkOptions, joinOnce } from '../../../worker/src/main.js';
import { CliError } from '../exit.js';
import { note, print } from '../output/print.js';
import { serviceEnvironment } from '../unit/environment.js';
import { launchdUnit } from '../unit/launchd.js';
import { serviceName, type Service } from '../unit/service.js';
import { systemdUnit } from '../unit/systemd.js';
import {
  keepFlags,
  withLastFlags,
  workerFlagArguments,
  workerOptions,
  type JoinFlags,
} from '../worker-flags.js';

const MAIN = fileURLToPath(new URL('../main.js', import.meta.url));

interface Options extends JoinFlags {
  print?: boolean;
}

function describeService(options: JoinFlags, home: string, saved: Membership | null): Service {
  // A worker saves a new address only once it has linked to it, so the unit has to carry it there.
  const moved = saved && options.join && options.join !== saved.url ? ['--join', options.join] : [];
  const allowHttp = options.allowHttp ? ['--allow-http'] : [];
  return {
    name: serviceName(home),
    program: process.execPath,
    // The unit says all that the service may do, whatever a start by hand has saved since.
    args: [MAIN, 'worker', '--fresh', ...moved, ...allowHttp, ...workerFlagArguments(options)],
    env: serviceEnvironment({ ...process.env, HOME: homedir() }, home, process.cwd()),
    logFile: join(workerDir(home), 'worker.log'),
  };
}

export default async function workerInstall(given: Options): Promise<void> {
  const options = withLastFlags(given);
  const home = musterHome();
  const saved = readState<Membership>(membershipFile(home));
  const unitFor = process.platform === 'darwin' ? launchdUnit : systemdUnit;
  const unit = unitFor(describeService(options, home, saved), {
    uid: process.geteuid!(),
    home: homedir(),
    configHome: process.env.XDG_CONFIG_HOME,
  });
  if (given.print) return void process.stdout.write(unit.text);

  if (!saved && !(options.join && options.token)) {
    throw new CliError(
      'usage',
      'This machine has not joined a coordinator. Get a token with `muster machines invite`, ' +
        'then run `muster worker install --join URL --token TOKEN`.',
    );
  }
  // A bad flag is refused here, before it spends the invite or makes a service that can never start.
  const worker = workerOptions(options);
  checkOptions(worker);
  const machine = await joinOnce(worker);

  keepFlags(options);
  writePrivateFile(unit.file, unit.text);
  note(`Wrote ${unit.file} for the machine ${machine.name}. To start it now and from now on, run:`);
  print(unit.enable.join('\n'));
}
