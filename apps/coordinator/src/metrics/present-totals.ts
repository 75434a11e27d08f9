import { TOTALS, type Total } from './catalogue.js';
import type { Family } from './family.js';
import { addTo, keyOf, samplesOf, type Sample } from './samples.js';

/** Anyone with a machine can add tools, so their names need a bound. */
export const MOST_TOOLS = 40;

/** No tool can have this name. */
const OTHER_TOOLS = '(other)';

/**
 * Every series of the catalogue, and no other. `stored` is oldest first, so a tool that has been counted
 * keeps its label. `expectedTools` are served at zero ahead of their first use.
 */
export function presentTotals(stored: Sample[], expectedTools: string[]): Family[] {
  const counted = stored.flatMap(({ labels }) => labels.tool ?? []);
  const tools = [...new Set([...counted, ...expectedTools])].slice(0, MOST_TOOLS);

  const sums = new Map<string, Sample>();
  for (const sample of stored) {
    const { tool } = sample.labels;
    const isNamed = tool === undefined || tools.includes(tool);
    addTo(sums, isNamed ? sample : { ...sample, labels: { ...sample.labels, tool: OTHER_TOOLS } });
  }

  const toolLabels = tools.length < MOST_TOOLS ? tools : [...tools, OTHER_TOOLS];
  return Object.values<Total>(TOTALS).map((total) => ({
    name: total.name,
    help: total.help,
    type: total.buckets ? 'histogram' : 'counter',
    values: total
      .labelSets(toolLabels)
      .flatMap((labels) => samplesOf(total, labels, 0))
      .map((sample) => ({
        metricName: sample.series,
        labels: sample.labels,
        value: sums.get(keyOf(sample))?.value ?? 0,
      })),
  }));
}
