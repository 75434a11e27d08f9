import type { Database } from '#db';
import type { Machine, Report } from '#protocol';

export interface MachineRow {
  id: string;
  name: string;
  ownerId: string;
  ownerName: string;
  online: boolean;
  shared: boolean;
  report: Report | null;
  reportedAt: Date | null;
  sessions: number;
  setAside: number;
}

export function readMachines(db: Database): Promise<MachineRow[]> {
  return db.$queryRaw`
    SELECT m.id, m.name, m."ownerId", u.name AS "ownerName", m.report - 'panes' AS report, m."reportedAt",
      coalesce(m."leaseUntil" > now(), false) AS online,
      coalesce((m.report -> 'shared')::boolean, false) AS shared,
      coalesce(live.sessions, 0)::int AS sessions,
      (SELECT count(*)::int FROM "SetAside" a WHERE a."machineId" = m.id) AS "setAside"
    FROM "Machine" m
    JOIN "User" u ON u.id = m."ownerId"
    LEFT JOIN (
      SELECT "machineId", count(*) AS sessions FROM "Session" WHERE status < 'ended' GROUP BY 1
    ) live ON live."machineId" = m.id
    ORDER BY m.name`;
}

export function installedTools(machine: MachineRow): string[] {
  return (machine.report?.tools ?? []).filter((tool) => tool.installed).map((tool) => tool.id);
}

export function presentMachine(machine: MachineRow): Machine {
  return {
    id: machine.id,
    name: machine.name,
    owner: machine.ownerName,
    online: machine.online,
    shared: machine.shared,
    labels: machine.report?.labels ?? {},
    tools: installedTools(machine),
    roots: machine.report?.roots ?? [],
    faults: machine.report?.faults ?? [],
    version: machine.report?.version ?? null,
    sessions: machine.sessions,
    setAside: machine.setAside,
    reportedAt: machine.reportedAt?.toISOString() ?? null,
  };
}
