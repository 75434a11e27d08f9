import { Body, Controller, Get, Param, Post, Query } from '@nestjs/common';
import {
  App,
  Drive,
  DriveQuery,
  DriveStep,
  DriveWait,
  EndDrive,
  LatestFrame,
  Name,
  StartDrive,
  Step,
  StepQuery,
  type User,
} from '#protocol';
import { AGENTS_TOO, Allow, Caller } from '../access/permission.js';
import { Hangup } from '../http/hangup.js';
import { IdempotencyKey } from '../http/idempotency-key.js';
import { Answers } from '../http/openapi.js';
import { AppsService } from './apps.service.js';
import { DriveStarter } from './drive-starter.js';
import { DrivesService } from './drives.service.js';
import { PlansService } from './plans.service.js';

const USUAL_WAIT = 30;

const DriveParam = (): ParameterDecorator => Param('drive', { schema: Name });
const Wait = (): ParameterDecorator => Query({ schema: DriveWait });

@Controller('v1')
export class DrivesController {
  constructor(
    private readonly apps: AppsService,
    private readonly drives: DrivesService,
    private readonly plans: PlansService,
    private readonly starter: DriveStarter,
  ) {}

  @Get('apps')
  @Allow('viewer', AGENTS_TOO)
  @Answers('List the apps that workers have reported', App.array())
  listApps(@Caller() user: User): Promise<App[]> {
    return this.apps.list(user);
  }

  @Post('drives')
  @Allow('member', AGENTS_TOO)
  @Answers('Start a drive. It waits 30 s, or `wait`, for the worker to say what it applied', Drive, 201)
  async start(
    @Caller() user: User,
    @Body({ schema: StartDrive }) body: StartDrive,
    @Wait() { wait }: DriveWait,
    @Hangup() signal: AbortSignal,
  ): Promise<Drive> {
    const id = await this.starter.start(user, body);
    return this.drives.handOver(user, id, { seconds: wait ?? USUAL_WAIT, signal });
  }

  @Get('drives')
  @Allow('viewer', AGENTS_TOO)
  @Answers('List drives, newest first', Drive.array())
  list(@Caller() user: User, @Query({ schema: DriveQuery }) query: DriveQuery): Promise<Drive[]> {
    return this.drives.list(user, query);
  }

  @Get('drives/:drive')
  @Allow('viewer', AGENTS_TOO)
  @Answers('Show a drive, or with `current`, your own. `wait` holds until it has ended', Drive)
  show(
    @Caller() user: User,
    @DriveParam() id: string,
    @Wait() { wait }: DriveWait,
    @Hangup() signal: AbortSignal,
  ): Promise<Drive> {
    return this.drives.show(user, id, { seconds: wait ?? 0, signal });
  }

  @Get('drives/:drive/calls')
  @Allow('viewer', AGENTS_TOO)
  @Answers("List a drive's calls and their results", DriveStep.array())
  steps(
    @Caller() user: User,
    @DriveParam() id: string,
    @Query({ schema: StepQuery }) query: StepQuery,
  ): Promise<DriveStep[]> {
    return this.drives.steps(user, id, query);
  }

  @Post('drives/:drive/calls')
  @Allow('member', AGENTS_TOO)
  @Answers('Run a tool in a drive. It waits 30 s, or `wait`, for the result', DriveStep, 201)
  async call(
    @Caller() user: User,
    @DriveParam() id: string,
    @Body({ schema: Step.strict() }) step: Step,
    @IdempotencyKey() key: string | undefined,
    @Wait() { wait }: DriveWait,
    @Hangup() signal: AbortSignal,
  ): Promise<DriveStep> {
    return this.drives.call(user, id, await this.plans.spellOut(user, step), key, {
      seconds: wait ?? USUAL_WAIT,
      signal,
    });
  }

  @Get('drives/:drive/frame')
  @Allow('viewer')
  @Answers('Get the latest picture of a drive that has `record`', LatestFrame)
  frame(@Caller() user: User, @DriveParam() id: string): Promise<LatestFrame> {
    return this.drives.frame(user, id);
  }

  @Post('drives/:drive/end')
  @Allow('member', AGENTS_TOO)
  @Answers('End a drive, saying whether its goal is met', Drive)
  end(
    @Caller() user: User,
    @DriveParam() id: string,
    @Body({ schema: EndDrive }) body: EndDrive,
  ): Promise<Drive> {
    return this.drives.close(user, id, body, { seconds: USUAL_WAIT });
  }

  @Post('drives/:drive/stop')
  @Allow('member', AGENTS_TOO)
  @Answers('Stop a drive, with no verdict', Drive)
  stop(@Caller() user: User, @DriveParam() id: string): Promise<Drive> {
    return this.drives.close(
      user,
      id,
      { stopped: true, summary: `It was stopped by ${user.name}.` },
      { seconds: USUAL_WAIT },
    );
  }
}
