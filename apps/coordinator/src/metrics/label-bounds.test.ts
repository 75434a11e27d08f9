import { expect, test } from '@jest/globals';
import type { MachineRow } from '../machines/machine-row.js';
import { machineGauges, MOST_MACHINES } from './machine-gauges.js';
import { MOST_TOOLS, presentTotals } from './present-totals.js';

const COST = 'muster_cost_usd_total';

function costs(counted: string[], expected: string[]) {
  const stored = counted.map((tool) => ({ series: COST, labels: { tool }, value: 1 }));
  const { values } = presentTotals(stored, expected).find(({ name }) => name === COST)!;
  return Object.fromEntries(values.map(({ labels, value }) => [labels.tool, value]));
}

const names = (prefix: string, length: number) => Array.from({ length }, (_, at) => `${prefix}${at}`);

test('tools beyond the bound share a label, and the sum is kept', () => {
  const found = costs(names('tool', MOST_TOOLS + 3), []);
  expect([Object.keys(found).length, found.tool0, found['(other)']]).toEqual([MOST_TOOLS + 1, 1, 3]);
});

test('a tool that has been counted keeps its label, whatever machines report later', () => {
  expect(costs(['claude'], names('new', 1000))).toMatchObject({ claude: 1, new0: 0, '(other)': 0 });
});

test('machines beyond the bound are counted, and get no series', () => {
  const machines = names('box', MOST_MACHINES + 1).map((name) => ({ name, online: true }) as MachineRow);
  const [states, online] = machineGauges(machines, new Date());
  expect(states!.values[0]).toEqual({ labels: { state: 'online' }, value: MOST_MACHINES + 1 });
  expect(online!.values).toHaveLength(MOST_MACHINES);
});
