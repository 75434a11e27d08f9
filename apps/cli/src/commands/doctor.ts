import { checkHost } from '../doctor/host-checks.js';
import type { Check } from '../doctor/check.js';
import { checkLink } from '../doctor/link-checks.js';
import { ExitCode } from '../exit.js';
import type { JsonOption } from '../options.js';
import { printList } from '../output/print-list.js';
import { printJson } from '../output/print.js';

function rows({ name, state, detail, fix }: Check): string[][] {
  return [[state, name, detail], ...(fix ? [['', '', `Fix: ${fix}`]] : [])];
}

export default async function doctor(options: JsonOption): Promise<void> {
  const checks = (await Promise.all([checkHost(), checkLink()])).flat();
  if (options.json) printJson(checks);
  else
    printList(options, checks.flatMap(rows), { header: ['STATE', 'CHECK', 'DETAIL'], row: (cells) => cells });
  if (checks.some(({ state }) => state === 'fail')) process.exitCode = ExitCode.failed;
}
