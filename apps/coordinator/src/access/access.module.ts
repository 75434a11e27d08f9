import { Module } from '@nestjs/common';
import { APP_GUARD, DiscoveryModule } from '@nestjs/core';
import { AccessGuard } from './access.guard.js';
import { Gate } from './gate.js';
import { UsersController } from './users.controller.js';
import { UsersService } from './users.service.js';

@Module({
  imports: [DiscoveryModule],
  controllers: [UsersController],
  providers: [Gate, UsersService, { provide: APP_GUARD, useClass: AccessGuard }],
  exports: [UsersService],
})
export class AccessModule {}
