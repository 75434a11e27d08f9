import { Injectable, type CanActivate, type ExecutionContext, type OnModuleInit } from '@nestjs/common';
import { DiscoveryService, MetadataScanner, Reflector } from '@nestjs/core';
import type { FastifyRequest } from 'fastify';
import { Gate } from './gate.js';
import { PERMISSION, type Permission } from './permission.js';

@Injectable()
export class AccessGuard implements CanActivate, OnModuleInit {
  constructor(
    private readonly gate: Gate,
    private readonly reflector: Reflector,
    private readonly discovery: DiscoveryService,
    private readonly scanner: MetadataScanner,
  ) {}

  /** A route that forgets to declare its permission stops the coordinator from starting. */
  onModuleInit(): void {
    for (const { metatype } of this.discovery.getControllers()) {
      const routes = metatype?.prototype as Record<string, () => unknown>;
      for (const name of this.scanner.getAllMethodNames(routes)) {
        if (!this.reflector.get(PERMISSION, routes[name]!)) {
          throw new Error(`${metatype?.name}.${name} declares no permission`);
        }
      }
    }
  }

  async canActivate(context: ExecutionContext): Promise<boolean> {
    // A socket went through the gate when it opened.
    if (context.getType() === 'ws') return true;
    const { raw } = context.switchToHttp().getRequest<FastifyRequest>();
    await this.gate.admit(raw, this.reflector.get<Permission>(PERMISSION, context.getHandler()));
    return true;
  }
}
