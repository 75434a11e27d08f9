import { Injectable } from '@nestjs/common';
import { Database, Prisma } from '#db';
import { Refusal, type App, type StartDrive, type User } from '#protocol';
import { mayStartOn, requireAccess, requireStartOn } from '../access/rules.js';
import { reach, requireOnline } from '../calls/calls.service.js';
import { readMachine, readMachines, type MachineRow } from '../machines/machine-row.js';
import { readSessions, type SessionRow } from '../sessions/session-row.js';
import { SessionsService } from '../sessions/sessions.service.js';
import { AppsService } from './apps.service.js';

export interface Place {
  machine: MachineRow;
  session?: SessionRow;
  app?: App;
}

function soleApp(apps: App[], wanted: string | undefined): App {
  const found = apps.filter(({ key, name }) => wanted === undefined || wanted === key || wanted === name);
  if (found.length === 1) return found[0]!;
  throw new Refusal(
    'E_APP_NOT_FOUND',
    found.length > 1
      ? `There are ${found.length} apps that it could mean.`
      : `There is no live app${wanted ? ` named ${wanted}` : ''}.`,
    'Give --url, --session, or an --app from `muster apps`.',
  );
}

/** Works out which machine, session and app a drive means, and whether the user may drive there. */
@Injectable()
export class DrivePlaces {
  constructor(
    private readonly db: Database,
    private readonly apps: AppsService,
    private readonly sessions: SessionsService,
  ) {}

  async find(user: User, request: StartDrive, url: string | undefined): Promise<Place> {
    const place = await this.locate(user, request, url);
    const { machine, session } = place;
    if (user.agent && user.agent.machineId !== machine.id)
      throw new Refusal('E_FORBIDDEN', 'An agent may not drive on another machine.', 'Leave out --machine.');
    // A drive acts on the app as its keys do on the agent. An agent drives its own work and its children's.
    if (session) requireAccess(user, session, user.agent ? 'view' : 'control');
    else requireStartOn(user, machine);
    requireOnline(reach(machine));
    if (!machine.report?.capabilities.includes('drive-spec'))
      throw new Refusal('E_NOT_NOW', `The worker on ${machine.name} is too old for drives.`, 'Upgrade it.');
    return place;
  }

  private async locate(user: User, request: StartDrive, url: string | undefined): Promise<Place> {
    if (request.session) return this.ofSession(await this.sessions.open(user, request.session, 'view'));
    const reference = request.machine ?? user.agent?.machineId;
    const named = reference === undefined ? undefined : await readMachine(this.db, reference);
    const apps = (await this.apps.list(user)).filter(({ machine }) => !named || machine === named.name);
    if (request.app || !url) {
      const app = soleApp(apps, request.app);
      return app.sessionId
        ? this.ofSession(await this.sessions.find(app.sessionId))
        : { machine: await readMachine(this.db, app.machine), app };
    }

    const { origin } = new URL(url);
    const machine = named ?? (await this.anyMachine(user));
    const [session] = await readSessions(
      this.db,
      Prisma.sql`WHERE s."machineId" = ${machine.id} AND s.meta -> 'preview' ->> 'url' = ${origin}`,
    );
    const app = apps.find((each) => each.machine === machine.name && URL.parse(each.url)?.origin === origin);
    return { machine, session, app };
  }

  private async ofSession(session: SessionRow): Promise<Place> {
    requireOnline(session);
    return { machine: await readMachine(this.db, session.machineId!), session };
  }

  /** An address on loopback means something else on each machine, so none is guessed at. */
  private async anyMachine(user: User): Promise<MachineRow> {
    const usable = (await readMachines(this.db)).filter(
      (machine) => machine.online && mayStartOn(user, machine),
    );
    if (usable.length === 1) return usable[0]!;
    throw new Refusal(
      'E_NO_MACHINE',
      `You may use ${usable.length} machines that are online.`,
      'Name one with --machine.',
    );
  }
}
