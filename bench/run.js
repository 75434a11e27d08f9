// Times a send through the whole product, beside the same send over raw tmux, in one run.
import { cpus, totalmem } from 'node:os';
import { parseArgs } from 'node:util';
import { tmuxVersion } from '#tmux';
import { Cluster } from '../test/support/cluster.js';
import startServices from '../test/support/global-setup.js';
import stopServices from '../test/support/global-teardown.js';
import { textOfSize } from '../test/support/prompts.js';
import { measure, printTable } from './measure.js';
import { benchCommands } from './commands.js';
import { RawPane } from './raw-pane.js';

const { values } = parseArgs({ options: { samples: { type: 'string', default: '200' } } });
const samples = Number(values.samples);

const SIZES = [
  ['40 B', 40, samples],
  ['20 KB', 20_000, samples / 4],
  ['1 MB', 1024 * 1024, samples / 20],
];

function expectState(turn, ...states) {
  if (!states.includes(turn.state)) throw new Error(`a turn ended as ${turn.state}: ${turn.reason}`);
}

async function benchSends(cluster) {
  const rows = [];
  for (const [label, bytes, count] of SIZES) {
    const agent = await cluster.session({ tool: 'demo' });
    const raw = await RawPane.start(cluster.folder('raw', `${bytes}`));
    const settle = () => cluster.api.session(agent.id, { wait: 30 });
    // The agent works for a moment, so that a delivery is timed by itself and not with the turn's end.
    const busy = `[[work:15]][[say:ok]]${textOfSize(bytes - 21)}`;
    const instant = `[[say:ok]]${textOfSize(bytes - 10)}`;

    const times = await measure(count, {
      raw: { run: () => raw.send(busy), after: () => raw.idle() },
      delivered: {
        run: async () =>
          expectState(await agent.send(busy, { wait: 30, until: 'delivered' }), 'delivered', 'done'),
        after: settle,
      },
      replied: { run: async () => expectState(await agent.ask(instant), 'done'), after: settle },
    });
    rows.push(
      [`${label}: raw tmux, paste to "working"`, times.raw, times.raw],
      [`${label}: HTTP request to verified delivery`, times.delivered, times.raw],
      [`${label}: HTTP request to reply`, times.replied, times.raw],
    );
    await raw.stop();
  }
  printTable('A prompt to the demo agent', 'raw tmux', rows);
}

await startServices();
const cluster = await Cluster.start();
try {
  const memory = Math.round(totalmem() / 2 ** 30);
  console.log(
    `${cpus().length} x ${cpus()[0].model}, ${memory} GB, Node ${process.version}, tmux ${await tmuxVersion()}`,
  );
  await benchSends(cluster);
  await benchCommands(cluster, samples / 10);
} finally {
  await cluster.stop();
  await stopServices();
}
