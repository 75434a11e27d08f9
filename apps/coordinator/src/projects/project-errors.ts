import type { Project, ProjectError, User } from '#protocol';
import { mayStartOn } from '../access/rules.js';
import { installedTools, type MachineRow } from '../machines/machine-row.js';

/** Worked out from the latest reports, so that nothing has to clear an error. */
export function projectErrors(
  { repo, tool, labels }: Project,
  all: MachineRow[],
  user: User,
): ProjectError[] {
  const machines = all.filter(
    (machine) =>
      (user.role === 'admin' || machine.shared || mayStartOn(user, machine)) &&
      Object.entries(labels).every(([key, value]) => machine.report?.labels[key] === value),
  );
  if (machines.length === 0)
    return [{ kind: 'no-machine', detail: 'No machine that you may use has its labels.' }];
  const online = machines.filter((machine) => machine.online);
  if (online.length === 0)
    return [
      {
        kind: 'worker-offline',
        detail: `Its machines are offline: ${machines.map(({ name }) => name).join(', ')}.`,
      },
    ];

  const errors = online.flatMap(({ name, report }) =>
    (report?.unreachable ?? [])
      .filter((each) => each.repo === repo)
      .map(({ error }): ProjectError => ({
        kind: 'remote-unreachable',
        detail: `${name} cannot fetch it: ${error}`,
      })),
  );
  if (tool && !online.some((machine) => installedTools(machine).includes(tool)))
    errors.push({
      kind: 'tool-missing',
      detail: `None of its machines that are online has ${tool} installed.`,
    });
  return errors;
}
