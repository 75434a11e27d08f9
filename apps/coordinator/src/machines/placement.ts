import { PLATFORM_LINK_VERSION, type Labels, type User } from '#protocol';
import { mayStartOn } from '../access/rules.js';
import { installedTools, type MachineRow } from './machine-row.js';

export interface Wish {
  tool: string;
  labels: Labels;
  /** The one machine that will do. */
  machineId?: string;
  /** With nothing else to go by, a person's own machine comes before the team's. */
  prefersOwn: boolean;
}

export type Placement = { machine: MachineRow } | { waitsFor: string };

/** Why a machine takes no new session now, or null when it does. */
export function obstacleOn({ online, draining, report, sessions }: MachineRow): string | null {
  if (!online || !report) return 'offline';
  if (report.protocol !== PLATFORM_LINK_VERSION || !report.capabilities.includes('tool-session'))
    return 'on another version of Muster';
  if (draining) return 'draining';
  return sessions >= (report.capacity ?? Infinity) ? 'full' : null;
}

/** Picks the least loaded machine that will do, or says what the session has to wait for. */
export function place(machines: MachineRow[], user: Pick<User, 'id' | 'role'>, wish: Wish): Placement {
  const labels = Object.entries(wish.labels);
  const usable = machines.filter(
    (machine) => mayStartOn(user, machine) && (wish.machineId ?? machine.id) === machine.id,
  );
  const matching = usable.filter(({ report }) =>
    labels.every(([key, value]) => report?.labels[key] === value),
  );
  // The worker of a named machine is asked, since it may have the tool before its next report says so.
  const equipped = matching.filter(
    (machine) => wish.machineId ?? installedTools(machine).includes(wish.tool),
  );

  const isOwn = (machine: MachineRow): number => Number(wish.prefersOwn && machine.ownerId === user.id);
  const [machine] = equipped
    .filter((each) => !obstacleOn(each))
    .sort((a, b) => isOwn(b) - isOwn(a) || a.sessions - b.sessions || a.report!.load - b.report!.load);
  if (machine) return { machine };

  if (usable.length === 0) return { waitsFor: 'there is no machine that its owner may use' };
  const wanted = labels.map(([key, value]) => `${key}=${value}`).join(' and ');
  if (matching.length === 0) return { waitsFor: `no machine that its owner may use has ${wanted}` };
  if (equipped.length === 0)
    return { waitsFor: `no machine${wanted && ` with ${wanted}`} has ${wish.tool} installed` };
  const reasons = equipped.map((each) => `${each.name} is ${obstacleOn(each)}`).sort();
  return {
    waitsFor: reasons.slice(0, 3).join(', ') + (reasons.length > 3 ? `, and ${reasons.length - 3} more` : ''),
  };
}
