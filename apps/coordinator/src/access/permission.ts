import type { IncomingMessage } from 'node:http';
import { applyDecorators, createParamDecorator, SetMetadata, type ExecutionContext } from '@nestjs/common';
import { ApiBearerAuth } from '@nestjs/swagger';
import type { FastifyRequest } from 'fastify';
import type { Role, User } from '#protocol';

export interface Permission {
  /** The least role. `machine` is a machine key, and `worker` is one that holds its lease. */
  needs: 'anyone' | Role | 'machine' | 'worker';
  /** An agent's credential gets in only where this is set. */
  agents?: boolean;
}

export const PERMISSION = Symbol('permission');

export const AGENTS_TOO = { agents: true };

export function Allow(needs: Permission['needs'], more: Omit<Permission, 'needs'> = {}): MethodDecorator {
  const declared = SetMetadata(PERMISSION, { needs, ...more });
  return needs === 'anyone' ? declared : applyDecorators(declared, ApiBearerAuth());
}

export interface WorkerCaller {
  machineId: string;
  keyHash: string;
  workerId: string;
}

/** A request that the gate has let in. Which field is set follows from the route's permission. */
export interface Admitted extends IncomingMessage {
  user: User;
  /** Of the token that the user came with. */
  tokenHash: string;
  worker: WorkerCaller;
}

function admitted(context: ExecutionContext): Admitted {
  return context.switchToHttp().getRequest<FastifyRequest>().raw as Admitted;
}

export const Caller = createParamDecorator(
  (_data: unknown, context: ExecutionContext) => admitted(context).user,
);

export const CallerToken = createParamDecorator(
  (_data: unknown, context: ExecutionContext) => admitted(context).tokenHash,
);

export const CallingWorker = createParamDecorator(
  (_data: unknown, context: ExecutionContext) => admitted(context).worker,
);
