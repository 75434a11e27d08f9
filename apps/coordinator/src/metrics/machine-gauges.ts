import type { MachineRow } from '../machines/machine-row.js';
import type { Family } from './family.js';
import { secondsBetween } from './samples.js';

/** Machines beyond these are counted, and have no series of their own. */
export const MOST_MACHINES = 500;

const STATES = ['online', 'draining', 'offline'] as const;

function stateOf({ online, draining }: MachineRow): (typeof STATES)[number] {
  if (!online) return 'offline';
  return draining ? 'draining' : 'online';
}

export function machineGauges(machines: MachineRow[], now: Date): Family[] {
  const named = machines.slice(0, MOST_MACHINES);
  const gauge = (
    name: string,
    help: string,
    read: (machine: MachineRow) => number | null | undefined,
  ): Family => ({
    name: `muster_machine_${name}`,
    help,
    type: 'gauge',
    values: named.flatMap((machine) => {
      const value = read(machine);
      return typeof value === 'number' ? [{ labels: { machine: machine.name }, value }] : [];
    }),
  });

  return [
    {
      name: 'muster_machines',
      help: 'Machines that have joined and not been removed',
      type: 'gauge',
      values: STATES.map((state) => ({
        labels: { state },
        value: machines.filter((machine) => stateOf(machine) === state).length,
      })),
    },
    gauge('online', '1 while a worker holds its lease', ({ online }) => Number(online)),
    gauge('sessions', 'Sessions that have an agent there', ({ sessions }) => sessions),
    gauge('capacity', 'The most agents that it runs, where it has a limit', ({ report }) => report?.capacity),
    gauge('load', 'The load average for each core, as last reported', ({ report }) => report?.load),
    gauge(
      'faults',
      'Things that its owner has to fix, as last reported',
      ({ report }) => report?.faults.length,
    ),
    gauge(
      'spool_records',
      'Records that wait in its spool, as last reported',
      ({ report }) => report?.backlog,
    ),
    gauge('set_aside_records', 'Its records that the coordinator could not take', ({ setAside }) => setAside),
    gauge(
      'report_age_seconds',
      'The time since its last health report',
      ({ reportedAt }) => reportedAt && secondsBetween(reportedAt, now),
    ),
  ];
}
