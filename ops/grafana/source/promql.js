// The few ways to query Muster that are right with any number of replicas. docs/monitoring.md says why.

/** @typedef {{ by?: string, where?: string }} Grouping Label names to keep, and matchers to apply. */

/** @type {(name: string, where?: string) => string} */
export const series = (name, where) => `${name}{job="$job"${where ? `, ${where}` : ''}}`;

/** @type {(operator: string, by: string | undefined, inner: string) => string} */
const aggregate = (operator, by, inner) => `${operator}${by ? ` by (${by}) ` : ''}(${inner})`;

/**
 * The greatest value of a fleet gauge, which every replica serves alike.
 * @type {(name: string, grouping?: Grouping) => string}
 */
export const level = (name, { by, where } = {}) => aggregate('max', by, series(name, where));

/**
 * A fleet gauge, added up within each replica first, since the replicas are scraped at different moments.
 * @type {(name: string, where?: string) => string}
 */
export const levelSum = (name, where) => `max(sum by (instance) (${series(name, where)}))`;

/**
 * How much a fleet total rose in `window`. `increase` would go by each replica's series, none of which
 * need span the window. Where the window begins before the first scrape, that scrape is the baseline.
 * @type {(name: string, window: string, grouping?: Grouping) => string}
 */
export function rise(name, window, { by, where } = {}) {
  const total = series(name, where);
  const latest = `max without (instance) (max_over_time(${total}[${window}]))`;
  const before = `max without (instance) (${total} offset ${window})`;
  const earliest = `min without (instance) (min_over_time(${total}[${window}]))`;
  return aggregate('sum', by, `clamp_min(${latest} - (${before} or ${earliest}), 0)`);
}

/** @type {(q: number, name: string, window: string, by?: string) => string} */
export const quantile = (q, name, window, by) =>
  `histogram_quantile(${q}, ${rise(`${name}_bucket`, window, { by: by ? `le, ${by}` : 'le' })})`;

/**
 * The rate of a counter that each replica keeps for itself.
 * @type {(name: string, grouping?: Grouping) => string}
 */
export const replicaRate = (name, { by, where } = {}) =>
  aggregate('sum', by, `rate(${series(name, where)}[$__rate_interval])`);

/** The board's whole time range. */
export const RANGE = '$__range';

/** The time between two points of a graph, so that its bars add up to the total. */
export const STEP = '$__interval';

/** Some steps, which smooths a quantile. */
export const RECENT = '$__rate_interval';
