import { Injectable } from '@nestjs/common';
import { Database, Prisma, type Row } from '#db';
import {
  AgentText,
  Refusal,
  TOOL_SESSION_LIMITS,
  type Closure,
  type Drive,
  type DriveQuery,
  type DriveStep,
  type LatestFrame,
  type Step,
  type StepQuery,
  type User,
} from '#protocol';
import { audit, opening } from '../audit/audit-row.js';
import { Bus, type Patience } from '../backing/bus.js';
import { SessionsService } from '../sessions/sessions.service.js';
import { isSameCall, presentStep } from './drive-calls.js';
import { brokenResult, DriveEnder } from './drive-ender.js';
import { DriveFeed } from './drive-feed.js';
import { mayUse, presentDrive, readDrives, viewableDrives, type DriveRow } from './drive-row.js';
import { Frames } from './frames.js';

/** Stands for the caller's newest drive that waits for their calls, or else their newest. */
const CURRENT = 'current';

const MOST_CALL_CHARACTERS = 200_000;

@Injectable()
export class DrivesService {
  constructor(
    private readonly db: Database,
    private readonly bus: Bus,
    private readonly feed: DriveFeed,
    private readonly ender: DriveEnder,
    private readonly frames: Frames,
    private readonly sessions: SessionsService,
  ) {}

  async open(user: User, reference: string, needed: 'view' | 'control'): Promise<DriveRow> {
    const isOwn = user.agent
      ? Prisma.sql`${user.agent.sessionId} IN (d."starterId", d."driverId")`
      : Prisma.sql`d.author = ${user.name}`;
    const isSteered = Prisma.sql`d."takesCalls" AND (d."driverId" IS NULL OR d."driverId" = ${user.agent?.sessionId ?? ''})`;
    const [drive] = await readDrives(
      this.db,
      reference === CURRENT
        ? Prisma.sql`WHERE ${isOwn} ORDER BY (${isSteered}) DESC, d."createdAt" DESC LIMIT 1`
        : Prisma.sql`WHERE d.id = ${reference}`,
    );
    if (!drive)
      throw new Refusal(
        'E_DRIVE_NOT_FOUND',
        reference === CURRENT ? 'You have no drive.' : `There is no drive ${reference}.`,
        'See `muster drives`.',
      );
    if (mayUse(user, drive, needed)) return drive;
    throw new Refusal('E_FORBIDDEN', `This needs ${needed} access to the drive.`, `Ask ${drive.author}.`);
  }

  async list(user: User, { session, before, limit }: DriveQuery): Promise<Drive[]> {
    const conditions = [
      viewableDrives(user),
      session && Prisma.sql`d."sessionId" = ${(await this.sessions.find(session)).id}`,
      before &&
        Prisma.sql`(d."createdAt", d.id) < (SELECT "createdAt", id FROM "Drive" WHERE id = ${before})`,
    ].filter((condition) => typeof condition === 'object');
    const clauses = Prisma.sql`WHERE ${Prisma.join(conditions, ' AND ')} ORDER BY d."createdAt" DESC, d.id DESC LIMIT ${limit}`;
    return (await readDrives(this.db, clauses)).map((drive) => presentDrive(drive, user));
  }

  /** It has begun once the worker has said what became of its spec. */
  async show(
    user: User,
    reference: string,
    patience: Patience,
    until: 'begun' | 'ended' = 'ended',
  ): Promise<Drive> {
    const { id } = await this.open(user, reference, 'view');
    const isDone = ({ state, applied }: DriveRow): boolean =>
      state === 'ended' || (until === 'begun' && !!applied);
    return presentDrive(await this.bus.until(id, () => this.open(user, id, 'view'), isDone, patience), user);
  }

  /** Shows a new drive to its starter. One who hangs up first never learns its id, so would neither steer nor stop it. */
  async handOver(user: User, id: string, patience: Patience): Promise<Drive> {
    const drive = await this.show(user, id, patience, 'begun');
    if (!patience.signal?.aborted || !drive.takesCalls || drive.driverId) return drive;
    const summary = 'The client that started it left before it had an answer.';
    return this.close(user, id, { stopped: true, summary }, patience);
  }

  async steps(user: User, reference: string, { after, limit }: StepQuery): Promise<DriveStep[]> {
    const { id } = await this.open(user, reference, 'view');
    const calls = await this.db.driveCall.findMany({
      where: { driveId: id, seq: { gt: after } },
      orderBy: { seq: 'asc' },
      take: limit,
    });
    return calls.map(presentStep);
  }

  async frame(user: User, reference: string): Promise<LatestFrame> {
    return { jpeg: await this.frames.latest((await this.open(user, reference, 'view')).id) };
  }

  /** The same key gives the same call, so a request whose answer was lost cannot click twice. */
  async call(
    user: User,
    reference: string,
    step: Step,
    key: string | undefined,
    patience: Patience,
  ): Promise<DriveStep> {
    const { id: driveId, sessionId } = await this.open(user, reference, 'control');
    const text = JSON.stringify(step);
    if (text.length > MOST_CALL_CHARACTERS)
      throw new Refusal('E_TOO_LARGE', 'The call is over the limit of 200 KB.', 'Send less.');
    const seq = await this.db.$transaction(async (tx) => {
      const [drive] = await tx.$queryRaw<
        Row.Drive[]
      >`SELECT "takesCalls", result FROM "Drive" WHERE id = ${driveId} FOR UPDATE`;
      const known = key && (await tx.driveCall.findUnique({ where: { driveId_key: { driveId, key } } }));
      if (known && !isSameCall(known, step))
        throw new Refusal('E_KEY_REUSED', 'That key was used for another call.', 'Give each call its own.');
      if (known) return known.seq;
      const count = await tx.driveCall.count({ where: { driveId } });
      if (!drive!.takesCalls || count >= TOOL_SESSION_LIMITS.MAX_CALLS) {
        const why =
          (drive!.result as { summary?: string } | null)?.summary ??
          'It has a plan, is ending, or has had all that it may.';
        throw new Refusal('E_NOT_NOW', `The drive takes no calls. ${why}`, 'Start another.');
      }
      await tx.driveCall.createMany({ data: { driveId, seq: count, step: text, key } });
      // Its arguments may hold a password.
      await audit(
        tx,
        user.name,
        'drive-call',
        { drive: driveId, seq: count, tool: AgentText.parse(step.tool) },
        sessionId ?? undefined,
      );
      return count;
    });
    await this.feed.feed(driveId);
    const read = (): Promise<Row.DriveCall> =>
      this.db.driveCall.findUniqueOrThrow({ where: { driveId_seq: { driveId, seq } } });
    return presentStep(await this.bus.until(driveId, read, ({ outcome }) => outcome !== null, patience));
  }

  /** A judgement waits for the calls before it, and a stop for nothing. */
  async close(user: User, reference: string, closure: Closure, patience: Patience): Promise<Drive> {
    const {
      id,
      sessionId,
      state,
      takesCalls,
      closure: earlier,
    } = await this.open(user, reference, 'control');
    if (state !== 'ended' && !closure.stopped && !takesCalls && earlier?.goalMet === undefined)
      throw new Refusal(
        'E_NOT_NOW',
        'The drive has a plan or is being stopped, so it is not yours to judge.',
        'Wait for it.',
      );
    const { count } = await this.db.drive.updateMany({
      where: { id, state: { not: 'ended' }, takesCalls: closure.stopped ? undefined : true },
      data: { closure, takesCalls: false },
    });
    if (count > 0)
      await audit(
        this.db,
        user.name,
        'drive-end',
        { drive: id, ...closure, summary: closure.summary && opening(closure.summary) },
        sessionId ?? undefined,
      );
    if (closure.stopped) await this.ender.end({ id, state: 'queued' }, brokenResult(closure.summary!));
    await this.feed.feed(id);
    return this.show(user, id, patience);
  }
}
