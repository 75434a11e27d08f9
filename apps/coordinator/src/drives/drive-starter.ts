import { Injectable } from '@nestjs/common';
import { Database } from '#db';
import { newId, parseDriveSpec, Refusal, type StartDrive, type User } from '#protocol';
import { audit, opening } from '../audit/audit-row.js';
import { SessionStarter } from '../sessions/session-starter.js';
import { SessionStore } from '../sessions/session-store.js';
import { brokenResult, DriveEnder } from './drive-ender.js';
import { DriveFeed } from './drive-feed.js';
import { DrivePlaces } from './drive-places.js';
import { driverRequest, toolFor } from './driver-session.js';
import { newDrive } from './new-drive.js';
import { PlansService } from './plans.service.js';

const MOST_QUEUED = 200;

@Injectable()
export class DriveStarter {
  constructor(
    private readonly db: Database,
    private readonly places: DrivePlaces,
    private readonly plans: PlansService,
    private readonly feed: DriveFeed,
    private readonly ender: DriveEnder,
    private readonly sessions: SessionStarter,
    private readonly store: SessionStore,
  ) {}

  /** Gives the drive's id. */
  async start(user: User, request: StartDrive): Promise<string> {
    const raw = await this.specOf(user, request);
    const { spec } = parseDriveSpec(raw);
    if (spec.confirmDangerous && user.agent)
      throw new Refusal(
        'E_FORBIDDEN',
        'Only a person confirms destructive steps.',
        'Leave out confirmDangerous.',
      );
    const from = {
      ownerId: user.id,
      author: user.name,
      starterId: user.agent?.sessionId,
      goal: request.goal,
    };
    const { drive, steps } = newDrive({ ...from, machineId: '' }, raw);

    const place = await this.places.find(user, request, spec.url);
    const { machine, session, app } = place;
    if ((await this.db.drive.count({ where: { machineId: machine.id, state: 'queued' } })) >= MOST_QUEUED)
      throw new Refusal(
        'E_QUEUE_FULL',
        `${machine.name} has ${MOST_QUEUED} drives waiting, which is the limit.`,
        'Stop some.',
      );
    const tool = drive.takesCalls && spec.mode !== 'platform' ? toolFor(request.tool, place) : undefined;
    // Its agent may act the moment that it starts, so the drive has to know it first.
    const driverId = tool && newId('session');
    Object.assign(drive, {
      machineId: machine.id,
      sessionId: session?.id,
      appKey: app?.key,
      appUrl: app?.url,
      driverId,
    });

    const { id, goal } = drive;
    const { target, record, confirmDangerous } = spec;
    await this.db.$transaction([
      this.db.drive.createMany({ data: drive }),
      this.db.driveCall.createMany({
        data: steps.map((step, seq) => ({ driveId: id, seq, step: JSON.stringify(step) })),
      }),
      audit(
        this.db,
        user.name,
        'drive',
        { drive: id, machine: machine.name, goal: opening(goal), target, record, confirmDangerous },
        session?.id,
      ),
    ]);
    if (session)
      await this.store.change(session.id, (change) => change.append({ kind: 'drive', driveId: id, goal }));
    try {
      if (tool) await this.sessions.start(user, driverRequest(drive, spec, tool, !!user.agent), driverId);
    } catch (error) {
      await this.ender.end({ id }, brokenResult(`Its agent could not start. ${(error as Error).message}`));
      throw error;
    }
    this.feed.sayOneWaits(machine.id);
    return id;
  }

  /** A person who launches a saved plan accepts the destructive steps that are in it. */
  private async specOf(user: User, { spec, plan: name, session, app }: StartDrive): Promise<object> {
    const given = typeof spec === 'object' && spec !== null && !Array.isArray(spec) ? spec : {};
    if (name === undefined) return given;
    const { plan, url } = await this.plans.named(user, name);
    const where = url && !session && !app ? { url } : {};
    return { ...where, confirmDangerous: true, ...given, plan: JSON.stringify(plan) };
  }
}
