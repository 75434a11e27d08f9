import { Body, Controller, Post } from '@nestjs/common';
import { LinkPath, UplinkAck, UplinkBatch } from '#protocol';
import { Allow, CallingWorker, type WorkerCaller } from '../access/permission.js';
import { Answers } from '../http/openapi.js';
import { UplinkService } from './uplink.service.js';

@Controller()
export class UplinkController {
  constructor(private readonly uplink: UplinkService) {}

  @Post(LinkPath.UPLINK)
  @Allow('worker')
  @Answers("Take a worker's numbered results and events", UplinkAck)
  take(
    @CallingWorker() worker: WorkerCaller,
    @Body({ schema: UplinkBatch }) batch: UplinkBatch,
  ): Promise<UplinkAck> {
    return this.uplink.take(worker.machineId, batch.records);
  }
}
