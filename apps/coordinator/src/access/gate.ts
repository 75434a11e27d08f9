import type { IncomingMessage } from 'node:http';
import { Injectable } from '@nestjs/common';
import { Database, Prisma } from '#db';
import { idOf, Refusal, WORKER_HEADER, type Role, type User } from '#protocol';
import { CoordinatorConfig } from '../config.js';
import { checkOrigin } from './origin.js';
import type { Permission, WorkerCaller } from './permission.js';
import { hasRole } from './rules.js';
import { hashSecret } from './secrets.js';

const WorkerId = idOf('worker');

/** The one way in, for routes and sockets alike. */
@Injectable()
export class Gate {
  constructor(
    private readonly db: Database,
    private readonly config: CoordinatorConfig,
  ) {}

  /** Throws a refusal, or notes on the request who is calling. */
  async admit(request: IncomingMessage, permission: Permission): Promise<void> {
    checkOrigin(request.headers, this.config);
    if (permission === 'anyone') return;

    const hash = hashSecret(/^Bearer +(\S+)$/i.exec(request.headers.authorization ?? '')?.[1] ?? '');
    if (permission === 'machine' || permission === 'worker') {
      Object.assign(request, { worker: await this.worker(request, hash, permission === 'worker') });
    } else {
      Object.assign(request, { user: await this.user(hash, permission) });
    }
  }

  private async user(hash: string, least: Role): Promise<User> {
    const [user] = await this.db.rows<User>(Prisma.sql`
      SELECT u.id, u.name, u.role FROM "Token" t JOIN "User" u ON u.id = t."userId" WHERE t.hash = ${hash}`);
    if (!user) {
      throw new Refusal(
        'E_UNAUTHENTICATED',
        'The token is missing or not known.',
        'Send `Authorization: Bearer TOKEN`. For the CLI, run `muster login` or set MUSTER_TOKEN.',
      );
    }
    if (!hasRole(user, least)) {
      throw new Refusal(
        'E_FORBIDDEN',
        `This needs the ${least} role, and yours is ${user.role}.`,
        'Ask an admin.',
      );
    }
    return user;
  }

  private async worker(
    request: IncomingMessage,
    keyHash: string,
    needsLease: boolean,
  ): Promise<WorkerCaller> {
    const [machine] = await this.db.rows<{ id: string; leaseWorker: string | null }>(Prisma.sql`
      SELECT id, "leaseWorker" FROM "Machine" WHERE "keyHash" = ${keyHash}`);
    const workerId = WorkerId.safeParse(request.headers[WORKER_HEADER]).data;
    if (!machine || !workerId) {
      throw new Refusal(
        'E_UNAUTHENTICATED',
        'The machine key is missing or not known.',
        'Join again, with a token from `muster machines invite`.',
      );
    }
    if (needsLease && machine.leaseWorker !== workerId) {
      throw new Refusal(
        'E_LEASE_HELD',
        "This worker does not hold its machine's lease.",
        'Stop the other worker.',
      );
    }
    return { machineId: machine.id, keyHash, workerId };
  }
}
