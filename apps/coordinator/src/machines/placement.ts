import { Refusal, type StartSession, type User } from '#protocol';
import { mayStartOn } from '../access/rules.js';
import { installedTools, type MachineRow } from './machine-row.js';

export type Wish = Pick<StartSession, 'machine' | 'labels' | 'tool'>;

function named(machines: MachineRow[], user: User, name: string): MachineRow {
  const machine = machines.find(({ id }) => id === name) ?? machines.find((each) => each.name === name);
  if (!machine)
    throw new Refusal('E_MACHINE_NOT_FOUND', `There is no machine ${name}.`, 'See `muster machines`.');
  if (mayStartOn(user, machine)) return machine;
  throw new Refusal(
    'E_FORBIDDEN',
    `The machine ${machine.name} belongs to ${machine.ownerName} and is not shared.`,
    'Use a machine of your own, or ask them to run its worker with --share.',
  );
}

/** Picks the machine for a new session. Whether the tool can start there is for its worker to say. */
export function place(machines: MachineRow[], user: User, wish: Wish): MachineRow {
  const usable = wish.machine
    ? [named(machines, user, wish.machine)]
    : machines.filter((machine) => mayStartOn(user, machine));
  const labels = Object.entries(wish.labels);
  const matching = usable.filter((machine) =>
    labels.every(([key, value]) => machine.report?.labels[key] === value),
  );

  const hasTool = (machine: MachineRow): number => Number(installedTools(machine).includes(wish.tool));
  const isDefault = (machine: MachineRow): number =>
    Number(labels.length === 0 && machine.ownerId === user.id);
  const [best] = matching.sort(
    (a, b) =>
      hasTool(b) - hasTool(a) ||
      Number(b.online) - Number(a.online) ||
      isDefault(b) - isDefault(a) ||
      a.sessions - b.sessions,
  );
  if (best) return best;

  if (usable.length === 0) {
    throw new Refusal(
      'E_NO_MACHINE',
      'There is no machine that you may start a session on.',
      'Join one: an admin runs `muster machines invite`, then you run `muster worker --join URL --token TOKEN` on it.',
    );
  }
  const wanted = labels.map(([key, value]) => `${key}=${value}`).join(' and ');
  throw new Refusal('E_NO_MACHINE', `No machine that you may use has ${wanted}.`, 'See `muster machines`.');
}
