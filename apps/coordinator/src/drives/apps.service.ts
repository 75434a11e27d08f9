import { Injectable } from '@nestjs/common';
import { Database, Prisma } from '#db';
import { APP_LIVE_MS, coverageOf, type App, type User } from '#protocol';
import { hasAccess, mayStartOn } from '../access/rules.js';
import { readMachines } from '../machines/machine-row.js';
import { readSessions } from '../sessions/session-row.js';

@Injectable()
export class AppsService {
  constructor(private readonly db: Database) {}

  /** The live apps of the machines that the user may use, and the previews of the sessions that they may view. */
  async list(user: User): Promise<App[]> {
    const since = new Date(Date.now() - APP_LIVE_MS);
    const machines = await readMachines(
      this.db,
      Prisma.sql`AND m."reportedAt" > ${since} AND m.report -> 'apps' <> '[]' ORDER BY m.name`,
    );
    const ids = machines.flatMap(({ report }) => report!.apps.flatMap(({ sessionId }) => sessionId ?? []));
    const sessions = await readSessions(this.db, Prisma.sql`WHERE s.id = ANY(${ids})`);
    const viewable = new Set(
      sessions
        .filter((session) => hasAccess(user, session, 'view'))
        .map(({ id, machineId }) => `${machineId} ${id}`),
    );
    return machines.flatMap((machine) => {
      const mayUse = user.agent
        ? user.agent.machineId === machine.id
        : user.role === 'admin' || mayStartOn(user, machine);
      return machine
        .report!.apps.filter(({ sessionId }) =>
          sessionId ? viewable.has(`${machine.id} ${sessionId}`) : mayUse,
        )
        .map((app) => ({ ...app, machine: machine.name, coverage: coverageOf(app).percent }));
    });
  }
}
