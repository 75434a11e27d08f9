import type { Labels } from './catalogue.js';

/** A metric and its values, in the shape that prom-client builds a registry from. */
export interface Family {
  name: string;
  help: string;
  type: 'counter' | 'gauge' | 'histogram';
  values: { metricName?: string; labels: Labels; value: number }[];
}
