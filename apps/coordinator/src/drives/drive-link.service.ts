import { Injectable } from '@nestjs/common';
import { Database, type Row } from '#db';
import {
  Refusal,
  type Ask,
  type Closure,
  type DriveResult,
  type NextDrive,
  type ToolSessionReply,
} from '#protocol';
import { Bus } from '../backing/bus.js';
import { storeResults } from './drive-calls.js';
import { brokenResult, DriveEnder } from './drive-ender.js';
import { DriveFeed } from './drive-feed.js';
import { Frames } from './frames.js';

function noSuchDrive(): Refusal {
  return new Refusal('E_DRIVE_NOT_FOUND', 'This machine has no such drive.', 'Claim the next one.');
}

/** The coordinator's side of a worker's drive. A machine reaches only its own. */
@Injectable()
export class DriveLinkService {
  constructor(
    private readonly db: Database,
    private readonly bus: Bus,
    private readonly feed: DriveFeed,
    private readonly ender: DriveEnder,
    private readonly frames: Frames,
  ) {}

  /** A worker asks only while it has no drive. So one that it has begun is lost, and one that it has not is given again. */
  async claim(machineId: string): Promise<NextDrive> {
    const begun = { machineId, state: 'running', lastAsk: { gt: 0 } } as const;
    for (const { id } of await this.db.drive.findMany({ where: begun, select: { id: true } }))
      await this.ender.end(
        { id },
        { ...brokenResult('Its worker no longer knows of it.'), interrupted: true },
      );

    const [drive] = await this.db.$queryRaw<(Row.Drive & { isFinished: boolean })[]>`
      UPDATE "Drive" SET state = 'running' WHERE state <> 'ended' AND id = (
        SELECT id FROM "Drive" WHERE "machineId" = ${machineId} AND state < 'ended'
        ORDER BY state DESC, "createdAt", id LIMIT 1 FOR UPDATE)
      RETURNING id, goal, spec, "appKey", "appUrl", "sessionId",
        EXISTS (SELECT FROM "Session" s WHERE s.id = "Drive"."sessionId" AND s.meta ->> 'outcome' = 'done') AS "isFinished"`;
    if (!drive) return { drive: null };
    const { id, goal, spec, appKey, appUrl, sessionId, isFinished } = drive;
    this.bus.publish([id]);
    return {
      drive: {
        id,
        goal,
        spec: JSON.parse(spec),
        appKey: appKey ?? undefined,
        appUrl: appUrl ?? undefined,
        sessionId: sessionId ?? undefined,
        isFinished,
      },
    };
  }

  /** Each number is answered once. Calls travel by the queue alone, so a reply only says whether to go on. */
  async ask(
    machineId: string,
    driveId: string,
    { ask, results, applied, ignored }: Ask,
  ): Promise<ToolSessionReply> {
    const reply = await this.db.$transaction(async (tx): Promise<ToolSessionReply> => {
      const [drive] = await tx.$queryRaw<Row.Drive[]>`
        SELECT state, "lastAsk", closure FROM "Drive" WHERE id = ${driveId} AND "machineId" = ${machineId} FOR UPDATE`;
      if (!drive) throw noSuchDrive();
      if (ask <= drive.lastAsk)
        return (await tx.driveAsk.findUniqueOrThrow({ where: { driveId_ask: { driveId, ask } } }))
          .reply as unknown as ToolSessionReply;
      if (ask > drive.lastAsk + 1)
        throw new Refusal('E_ASK_SKIPPED', `The next ask is number ${drive.lastAsk + 1}.`, 'End the drive.');

      await storeResults(tx, driveId, results);
      const closure = drive.state === 'ended' ? { stopped: true } : (drive.closure as Closure | null);
      const done =
        !!closure &&
        (!!closure.stopped || (await tx.driveCall.count({ where: { driveId, outcome: null } })) === 0);
      const answer = { calls: [], done, ...(done && { closure }) };
      await tx.driveAsk.createMany({ data: { driveId, ask, reply: answer } });
      await tx.drive.updateMany({ where: { id: driveId }, data: { lastAsk: ask, applied, ignored } });
      return answer;
    });
    this.bus.publish([driveId]);
    if (!reply.done) await this.feed.feed(driveId);
    return reply;
  }

  async result(machineId: string, id: string, result: DriveResult): Promise<void> {
    await this.own(machineId, id);
    await this.ender.end({ id }, result);
  }

  async frame(machineId: string, id: string, jpeg: string): Promise<void> {
    if ((await this.own(machineId, id)).record) await this.frames.keep(id, jpeg);
  }

  private async own(machineId: string, id: string): Promise<{ record: boolean }> {
    const drive = await this.db.drive.findUnique({ where: { id, machineId }, select: { record: true } });
    if (!drive) throw noSuchDrive();
    return drive;
  }
}
