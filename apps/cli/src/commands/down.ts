import { musterHome } from '#home';
import { servicesDir, stopStack } from '../local/control.js';
import type { JsonOption } from '../options.js';
import { printResult } from '../output/print.js';
import { during } from '../output/progress.js';
import { stopServices } from '../services/index.js';

export default async function down(options: JsonOption): Promise<void> {
  const home = musterHome();
  const wasUp = await during('Stopping Muster', stopStack(home));
  // Postgres and Redis outlive a supervisor that crashed.
  await stopServices(servicesDir(home));
  printResult(options, { wasUp }, () =>
    wasUp
      ? 'Muster is down. Any agents keep running, and `muster up` takes them back.'
      : 'Muster was not up here.',
  );
}
