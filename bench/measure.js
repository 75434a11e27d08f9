/** Runs that are thrown away while the JIT and the connection pools warm up, as a share of those kept. */
const WARM_UP = 0.1;

/** Times each case `count` times. The cases take turns, so that a busy spell slows them all alike. */
export async function measure(count, cases) {
  const times = Object.fromEntries(Object.keys(cases).map((name) => [name, []]));
  for (let round = -Math.ceil(count * WARM_UP); round < count; round++) {
    for (const [name, { run, after }] of Object.entries(cases)) {
      const start = performance.now();
      await run();
      if (round >= 0) times[name].push(performance.now() - start);
      await after?.();
    }
  }
  return times;
}

export function percentile(times, share) {
  return times.toSorted((a, b) => a - b)[Math.ceil(times.length * share) - 1];
}

/** Prints `[label, times, baseline]` rows as a Markdown table. */
export function printTable(title, baselineName, rows) {
  console.log(`\n| ${title} | n | median ms | p99 ms | x ${baselineName} |\n| --- | --: | --: | --: | --: |`);
  for (const [label, times, baseline] of rows) {
    const median = percentile(times, 0.5);
    const figures = [median, percentile(times, 0.99), median / percentile(baseline, 0.5)];
    console.log(`| ${label} | ${times.length} | ${figures.map((figure) => figure.toFixed(1)).join(' | ')} |`);
  }
}
