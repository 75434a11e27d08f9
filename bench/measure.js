import { readFileSync } from 'node:fs';

/** Runs that are thrown away while the JIT and the connection pools warm up, as a share of those kept. */
const WARM_UP = 0.1;

/**
 * Times each case `count` times. The cases take turns, so that a busy spell slows them all alike. A case that times
 * itself returns `{ms}`, and a slow one runs only in every `every`th round.
 */
export async function measure(count, cases) {
  const times = Object.fromEntries(Object.keys(cases).map((name) => [name, []]));
  for (let round = -Math.ceil(count * WARM_UP); round < count; round++) {
    for (const [name, { run, after, every = 1 }] of Object.entries(cases)) {
      if (round % every !== 0) continue;
      const start = performance.now();
      const own = (await run())?.ms;
      if (round >= 0) times[name].push(own ?? performance.now() - start);
      await after?.();
    }
  }
  return times;
}

export function percentile(times, share) {
  return times.toSorted((a, b) => a - b)[Math.ceil(times.length * share) - 1];
}

export function printRows(head, rows) {
  const line = (cells) =>
    `| ${cells.map((cell) => (typeof cell === 'number' ? Number(cell.toFixed(cell < 100 ? 1 : 0)) : cell)).join(' | ')} |\n`;
  process.stdout.write(
    `\n${[head, head.map((_, at) => (at === 0 ? '---' : '--:')), ...rows].map(line).join('')}`,
  );
}

/** Prints `[label, times, baseline]` rows as a Markdown table. */
export function printTable(title, baselineName, rows) {
  printRows(
    [title, 'n', 'median ms', 'p95', 'p99', `x ${baselineName}`],
    rows.map(([label, times, baseline]) => [
      label,
      times.length,
      ...[0.5, 0.95, 0.99].map((share) => percentile(times, share)),
      percentile(times, 0.5) / percentile(baseline, 0.5),
    ]),
  );
}

/** Prints the medians that `timeAt(1)` and `timeAt(10)` give, side by side. */
export async function printGrowth(timeAt) {
  const [usual, large] = [await timeAt(1), await timeAt(10)];
  printRows(
    ['Median ms', 'usual size', 'ten times that', 'x'],
    Object.keys(usual).map((name) => {
      const [small, big] = [usual, large].map((times) => percentile(times[name], 0.5));
      return [name, small, big, big / small];
    }),
  );
}

/** Gives a function that says what share of a core each process has used since, in percent. Linux only. */
export function watchCpu(...pids) {
  const ticks = () =>
    pids.map((pid) =>
      readFileSync(`/proc/${pid}/stat`, 'utf8')
        .split(') ')[1]
        .split(' ')
        .slice(11, 13)
        .reduce((sum, each) => sum + Number(each), 0),
    );
  const [before, since] = [ticks(), performance.now()];
  return () => ticks().map((now, at) => (1000 * (now - before[at])) / (performance.now() - since));
}

export function megabytesOf(pid) {
  return /VmRSS:\s+(\d+)/.exec(readFileSync(`/proc/${pid}/status`, 'utf8'))[1] / 1024;
}

export async function inParallel(count, most, work) {
  const results = [];
  let next = 0;
  const lane = async () => {
    while (next < count) results.push(await work(next++));
  };
  await Promise.all(Array.from({ length: most }, lane));
  return results;
}
