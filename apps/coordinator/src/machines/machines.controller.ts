import { Body, Controller, Get, Post } from '@nestjs/common';
import { z } from 'zod';
import { CreateInvite, Invite, Join, Joined, LinkPath, Machine, Report, type User } from '#protocol';
import { Allow, Caller, CallingWorker, type WorkerCaller } from '../access/permission.js';
import { Answers } from '../http/openapi.js';
import { MachinesService } from './machines.service.js';

@Controller()
export class MachinesController {
  constructor(private readonly machines: MachinesService) {}

  @Get('v1/machines')
  @Allow('viewer')
  @Answers('List the machines', Machine.array())
  list(): Promise<Machine[]> {
    return this.machines.list();
  }

  @Post('v1/machines/invites')
  @Allow('admin')
  @Answers('Mint a one-use join token', Invite, 201)
  invite(@Caller() user: User, @Body({ schema: CreateInvite }) body: CreateInvite): Promise<Invite> {
    return this.machines.invite(user, body);
  }

  @Post('v1/machines/join')
  @Allow('anyone')
  @Answers('Trade a join token for a machine key', Joined, 201)
  join(@Body({ schema: Join }) body: Join): Promise<Joined> {
    return this.machines.join(body);
  }

  @Post(LinkPath.APPS)
  @Allow('worker')
  @Answers("Take a worker's health report", z.object({}))
  async report(
    @CallingWorker() worker: WorkerCaller,
    @Body({ schema: Report }) body: Report,
  ): Promise<object> {
    await this.machines.report(worker.machineId, body);
    return {};
  }
}
