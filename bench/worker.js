import { closeSync, openSync, writeSync } from 'node:fs';
import { setTimeout as sleep } from 'node:timers/promises';
import { inParallel, megabytesOf, printRows, watchCpu } from './measure.js';

const WATCH_MS = 20_000;

export default async function bench(cluster) {
  const agents = await inParallel(200, 4, () => cluster.session({ tool: 'demo' }));
  const pids = [cluster.worker.pid, agents[0].tmux('display', '-p', '#{pid}').trim()];
  const watch = async (label) => {
    // Long enough for the heap to shrink after the starts.
    await sleep(WATCH_MS / 2);
    const shares = watchCpu(...pids);
    await sleep(WATCH_MS);
    return [label, ...shares(), megabytesOf(pids[0])];
  };
  const rows = [await watch('200 idle panes')];

  await inParallel(150, 4, (at) => cluster.api.end(agents[50 + at].id, 'stop'));
  const busy = agents.slice(0, 50);
  for (const agent of busy) await agent.send('[[work:600000]]', { wait: 30, until: 'delivered' });
  // Each frame differs, as a spinner with a timer does.
  const spinners = busy.map((agent) => {
    const tty = openSync(agent.tmux('display', '-p', '#{pane_tty}').trim(), 'w');
    const row = () => `\x1b7\x1b[3;1H\x1b[33m✻ Thinking… (${performance.now().toFixed(0)} ms)\x1b[K\x1b8`;
    return { tty, timer: setInterval(() => writeSync(tty, row()), 100) };
  });
  rows.push(await watch('50 panes redrawing at 10 Hz'));
  for (const { tty, timer } of spinners) {
    clearInterval(timer);
    closeSync(tty);
  }
  printRows(['One worker', '% of a core', "tmux's own %", 'MB'], rows);
}
