import { Prisma, type Database } from '#db';
import { Refusal, type Machine, type Notice, type Report } from '#protocol';

export interface MachineRow {
  id: string;
  name: string;
  ownerId: string;
  ownerName: string;
  online: boolean;
  shared: boolean;
  draining: boolean;
  /** Rises with each session placed on it. */
  placements: number;
  report: Omit<Report, 'panes'> | null;
  notices: Notice[];
  reportedAt: Date | null;
  /** Sessions that have an agent there, or are about to. */
  sessions: number;
  setAside: number;
}

/** `clauses` go on from a WHERE that calls the machine `m`. */
export function readMachines(db: Database, clauses: Prisma.Sql = Prisma.empty): Promise<MachineRow[]> {
  return db.rows(Prisma.sql`
    SELECT m.id, m.name, m."ownerId", u.name AS "ownerName", m.draining, m.placements, m.report, m.notices, m."reportedAt",
      coalesce(m."leaseUntil" > now(), false) AS online,
      coalesce((m.report -> 'shared')::boolean, false) AS shared,
      (SELECT count(*)::int FROM "Session" s WHERE s."machineId" = m.id AND s.status < 'exited') AS sessions,
      (SELECT count(*)::int FROM "SetAside" a WHERE a."machineId" = m.id) AS "setAside"
    FROM "Machine" m JOIN "User" u ON u.id = m."ownerId"
    WHERE m."removedAt" IS NULL ${clauses}`);
}

export async function readMachine(db: Database, reference: string): Promise<MachineRow> {
  const [machine] = await readMachines(
    db,
    Prisma.sql`AND ${reference} IN (m.id, m.name) ORDER BY m.id = ${reference} DESC`,
  );
  if (machine) return machine;
  throw new Refusal('E_MACHINE_NOT_FOUND', `There is no machine ${reference}.`, 'See `muster machines`.');
}

export function installedTools(machine: MachineRow): string[] {
  return (machine.report?.tools ?? []).filter((tool) => tool.installed).map((tool) => tool.id);
}

export function presentMachine(machine: MachineRow): Machine {
  const { report } = machine;
  return {
    id: machine.id,
    name: machine.name,
    owner: machine.ownerName,
    online: machine.online,
    shared: machine.shared,
    draining: machine.draining,
    labels: report?.labels ?? {},
    tools: installedTools(machine),
    toolVersions: Object.fromEntries(
      (report?.tools ?? []).flatMap(({ id, version }) => (version ? [[id, version]] : [])),
    ),
    capabilities: report?.capabilities ?? [],
    capacity: report?.capacity ?? null,
    load: report?.load ?? 0,
    roots: report?.roots ?? [],
    faults: report?.faults ?? [],
    unsynced: report?.unsynced ?? [],
    devServers: report?.devServers ?? [],
    helloFailure: report?.helloFailure ?? null,
    notices: machine.notices,
    version: report?.version ?? null,
    sessions: machine.sessions,
    setAside: machine.setAside,
    reportedAt: machine.reportedAt?.toISOString() ?? null,
  };
}
