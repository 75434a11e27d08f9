import { Body, Controller, Get, Param, Post } from '@nestjs/common';
import { z } from 'zod';
import {
  Ask,
  Closure,
  DriveCall,
  DriveFrame,
  DriveResult,
  idOf,
  LinkPath,
  NextDrive,
  type ToolSessionReply,
} from '#protocol';
import { Allow, CallingWorker, type WorkerCaller } from '../access/permission.js';
import { Answers } from '../http/openapi.js';
import { DriveLinkService } from './drive-link.service.js';

const Reply = z.object({ calls: DriveCall.array(), done: z.boolean(), closure: Closure.optional() });
const Taken = z.object({});

const route = (path: (id: string) => string): string => decodeURIComponent(path(':id'));
const DriveId = (): ParameterDecorator => Param('id', { schema: idOf('drive') });

/** Only a claim needs the lease, which a restart of the coordinator takes away for a moment. */
@Controller()
export class DriveLinkController {
  constructor(private readonly link: DriveLinkService) {}

  @Get(LinkPath.NEXT_DRIVE)
  @Allow('worker')
  @Answers("Claim the machine's next drive", NextDrive)
  next(@CallingWorker() { machineId }: WorkerCaller): Promise<NextDrive> {
    return this.link.claim(machineId);
  }

  @Post(route(LinkPath.driveSession))
  @Allow('machine')
  @Answers("Take the results of a drive's calls", Reply)
  ask(
    @CallingWorker() { machineId }: WorkerCaller,
    @DriveId() id: string,
    @Body({ schema: Ask }) body: Ask,
  ): Promise<ToolSessionReply> {
    return this.link.ask(machineId, id, body);
  }

  @Post(route(LinkPath.driveFrames))
  @Allow('machine')
  @Answers('Take a picture of the page', Taken)
  async frame(
    @CallingWorker() { machineId }: WorkerCaller,
    @DriveId() id: string,
    @Body({ schema: DriveFrame }) { jpeg }: DriveFrame,
  ): Promise<object> {
    await this.link.frame(machineId, id, jpeg);
    return {};
  }

  @Post(route(LinkPath.driveResult))
  @Allow('machine')
  @Answers("Take a drive's result", Taken)
  async result(
    @CallingWorker() { machineId }: WorkerCaller,
    @DriveId() id: string,
    @Body({ schema: DriveResult }) body: DriveResult,
  ): Promise<object> {
    await this.link.result(machineId, id, body);
    return {};
  }
}
