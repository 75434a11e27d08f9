import type { Labels, Total } from './catalogue.js';

/** One series of a total, as it is stored. */
export interface Sample {
  series: string;
  labels: Labels;
  value: number;
}

/** What counting `amount`, or for a histogram observing it, adds to each series. */
export function samplesOf({ name, buckets }: Total, labels: Labels, amount: number): Sample[] {
  if (!buckets) return [{ series: name, labels, value: amount }];
  return [
    ...[...buckets, Infinity].map((bound) => ({
      series: `${name}_bucket`,
      labels: { ...labels, le: bound === Infinity ? '+Inf' : String(bound) },
      value: Number(amount <= bound),
    })),
    { series: `${name}_sum`, labels, value: amount },
    { series: `${name}_count`, labels, value: 1 },
  ];
}

export function labelText(labels: Labels): string {
  return JSON.stringify(labels, Object.keys(labels).sort());
}

export function keyOf({ series, labels }: Sample): string {
  return series + labelText(labels);
}

export function addTo(sums: Map<string, Sample>, sample: Sample): void {
  const key = keyOf(sample);
  sums.set(key, { ...sample, value: sample.value + (sums.get(key)?.value ?? 0) });
}

/** Never negative, though the two times may come from the clocks of different replicas. */
export function secondsBetween(from: Date, to: Date): number {
  return Math.max(0, to.getTime() - from.getTime()) / 1000;
}
