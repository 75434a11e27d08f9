import { Module } from '@nestjs/common';
import { AccessModule } from '../access/access.module.js';
import { CallsModule } from '../calls/calls.module.js';
import { LeaseGateway } from './lease.gateway.js';
import { Leases } from './leases.js';
import { MachinesController } from './machines.controller.js';
import { MachinesService } from './machines.service.js';
import { RedisUsers } from './redis-users.js';
import { RelayGateway } from './relay.gateway.js';

@Module({
  imports: [AccessModule, CallsModule],
  controllers: [MachinesController],
  providers: [MachinesService, Leases, LeaseGateway, RedisUsers, RelayGateway],
  exports: [MachinesService, Leases, RedisUsers],
})
export class MachinesModule {}
