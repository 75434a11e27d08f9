// The fault suite: numbered prompts to a real fleet, while its parts are killed and its links broken.
import { parseArgs } from 'node:util';
import { FULL, SHORT } from './plan.js';
import { describeResult } from './report.js';
import { Suite } from './suite.js';
import { within } from './within.js';

const USAGE = `Usage: npm run test:faults -- [--seed N] [--short] [--journal-off]
  --seed N       Decides the faults and the prompts (default 1). The machine decides the exact timing
  --short        Every kind of fault at least once, no check on timing, and a brief pass with the journal off
  --journal-off  Makes each killed worker forget its sends. The suite must then fail`;

const LONGEST_RUN_MS = 40 * 60_000;

function readOptions() {
  try {
    const flag = { type: 'boolean', default: false };
    const options = { seed: { type: 'string', default: '1' }, short: flag, 'journal-off': flag };
    const { values } = parseArgs({ options });
    if (!/^\d{1,9}$/.test(values.seed)) throw new Error('--seed takes a whole number');
    return {
      seed: Number(values.seed),
      size: values.short ? SHORT : FULL,
      journalOff: values['journal-off'],
    };
  } catch (error) {
    console.error(`${error.message}\n${USAGE}`);
    return process.exit(2);
  }
}

const options = readOptions();
const suite = new Suite(options);
const failures = () => suite.results.filter(({ problems }) => problems.length > 0).length;

async function runAll() {
  await suite.run();
  if (options.size === SHORT && !options.journalOff && failures() === 0) await suite.proveChecksCanFail();
}

// Whatever ends the run goes through the clean-up, since Postgres, Redis and tmux would outlive it.
const cutShort = new Promise((_resolve, reject) => {
  for (const signal of ['SIGINT', 'SIGTERM', 'SIGHUP'])
    process.on(signal, () => reject(new Error(`got ${signal}`)));
  process.on('uncaughtException', reject);
});

try {
  await within(LONGEST_RUN_MS, 'the run', Promise.race([runAll(), cutShort]));
} catch (error) {
  suite.results.push({ name: 'the suite runs to its end', problems: [error.stack] });
}
try {
  for (const result of suite.results) console.log(describeResult(result));
  if (failures() > 0) console.log(`\nThe logs are in ${suite.rig.keepLogs(suite.facts)}`);
} finally {
  await suite.stop();
}
console.log(`\nSeed ${options.seed}, ${Math.round(process.uptime())} s`);
console.log(`${suite.results.length - failures()} passed, ${failures()} failed`);
process.exit(failures() > 0 ? 1 : 0);
