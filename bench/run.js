// Runs the named benchmarks, or all but the soak, each on real Postgres, Redis, a coordinator and a worker.
import { cpus, totalmem } from 'node:os';
import { parseArgs } from 'node:util';
import { tmuxVersion } from '#tmux';
import { Cluster } from '../test/support/cluster.js';
import startServices from '../test/support/global-setup.js';
import stopServices from '../test/support/global-teardown.js';

const USUAL = ['latency', 'agents', 'commands', 'dashboard', 'worker', 'fleet', 'history', 'wide', 'actions'];

const { values, positionals } = parseArgs({
  allowPositionals: true,
  options: { samples: { type: 'string', default: '200' } },
});
const stranger = positionals.find((name) => ![...USUAL, 'soak'].includes(name));
if (stranger) throw new Error(`There is no benchmark ${stranger}. Name any of ${USUAL.join(', ')} and soak.`);

console.log(
  `${cpus().length} x ${cpus()[0].model}, ${Math.round(totalmem() / 2 ** 30)} GB, Node ${process.version}, tmux ${await tmuxVersion()}`,
);
await startServices();
try {
  for (const name of positionals.length > 0 ? positionals : USUAL) {
    const { default: bench } = await import(`./${name}.js`);
    const cluster = await Cluster.start();
    await bench(cluster, Number(values.samples)).finally(() => cluster.stop());
  }
} finally {
  await stopServices();
}
