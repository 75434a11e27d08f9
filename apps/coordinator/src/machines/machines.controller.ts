import { Body, Controller, Get, Post, Query, Req } from '@nestjs/common';
import type { FastifyRequest } from 'fastify';
import {
  CreateInvite,
  Invite,
  Join,
  Joined,
  LinkPath,
  Machine,
  NameQuery,
  Report,
  ReportAnswer,
  type User,
} from '#protocol';
import { Gate } from '../access/gate.js';
import { Allow, Caller, CallingWorker, type WorkerCaller } from '../access/permission.js';
import { Answers } from '../http/openapi.js';
import { MachinesService } from './machines.service.js';

@Controller()
export class MachinesController {
  constructor(
    private readonly machines: MachinesService,
    private readonly gate: Gate,
  ) {}

  @Get('v1/machines')
  @Allow('viewer')
  @Answers('List the machines', Machine.array())
  list(@Query({ schema: NameQuery }) query: NameQuery): Promise<Machine[]> {
    return this.machines.list(query);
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
  join(@Req() { raw }: FastifyRequest, @Body({ schema: Join }) body: Join): Promise<Joined> {
    return this.gate.limited(raw, body.token, () => this.machines.join(body));
  }

  @Get(LinkPath.MACHINE)
  @Allow('machine')
  @Answers('Show the calling machine', Machine)
  own(@CallingWorker() { machineId }: WorkerCaller): Promise<Machine> {
    return this.machines.show(machineId);
  }

  @Post(LinkPath.APPS)
  @Allow('worker')
  @Answers("Take a worker's health report", ReportAnswer)
  report(
    @CallingWorker() worker: WorkerCaller,
    @Body({ schema: Report }) body: Report,
  ): Promise<ReportAnswer> {
    return this.machines.report(worker.machineId, body);
  }
}
