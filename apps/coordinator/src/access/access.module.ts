import { Module } from '@nestjs/common';
import { APP_GUARD, APP_INTERCEPTOR, DiscoveryModule } from '@nestjs/core';
import { AccessGuard } from './access.guard.js';
import { Gate } from './gate.js';
import { LoginsController } from './logins.controller.js';
import { LoginsService } from './logins.service.js';
import { OpenSockets } from './open-sockets.js';
import { RecheckInterceptor } from './recheck.interceptor.js';
import { TokensController } from './tokens.controller.js';
import { TokensService } from './tokens.service.js';
import { UsersController } from './users.controller.js';
import { UsersService } from './users.service.js';

@Module({
  imports: [DiscoveryModule],
  controllers: [UsersController, TokensController, LoginsController],
  providers: [
    Gate,
    OpenSockets,
    UsersService,
    TokensService,
    LoginsService,
    { provide: APP_GUARD, useClass: AccessGuard },
    { provide: APP_INTERCEPTOR, useClass: RecheckInterceptor },
  ],
  exports: [Gate, UsersService],
})
export class AccessModule {}
