import type { IncomingMessage } from 'node:http';
import { Injectable } from '@nestjs/common';
import { Database, Prisma } from '#db';
import { idOf, Refusal, WORKER_HEADER, type User } from '#protocol';
import { batched } from '../backing/batched.js';
import { CoordinatorConfig } from '../config.js';
import { browserSecret } from './login-cookie.js';
import { LoginLimit } from './login-limit.js';
import { addressOf, checkOrigin } from './origin.js';
import type { Admitted, Permission } from './permission.js';
import { hasRole } from './rules.js';
import { hashSecret } from './secrets.js';

const WorkerId = idOf('worker');

export function secretOf({ headers }: IncomingMessage): string | undefined {
  return /^Bearer +(\S+)$/i.exec(headers.authorization ?? '')?.[1] ?? browserSecret(headers);
}

/** The one way in, for routes and sockets alike. */
@Injectable()
export class Gate {
  private readonly logins = new LoginLimit();

  private readonly person = this.byHash<User>(
    (hashes) => Prisma.sql`
      SELECT t.hash, u.id, u.name, u.role FROM "Token" t JOIN "User" u ON u.id = t."userId"
      WHERE t.hash = ANY(${hashes}) AND (t."expiresAt" IS NULL OR t."expiresAt" > now())`,
  );

  private readonly machine = this.byHash<{ id: string; holder: string | null }>(
    (hashes) => Prisma.sql`
      SELECT "keyHash" AS hash, id, CASE WHEN "leaseSocket" IS NOT NULL THEN "leaseWorker" END AS holder
      FROM "Machine" WHERE "keyHash" = ANY(${hashes})`,
  );

  constructor(
    private readonly db: Database,
    private readonly config: CoordinatorConfig,
  ) {}

  /** Throws a refusal, or notes on the request who is calling. */
  async admit(request: IncomingMessage, permission: Permission): Promise<void> {
    checkOrigin(request.headers, this.config);
    if (permission.needs === 'anyone') return;
    await this.limited(request, secretOf(request), () => this.identify(request as Admitted, permission));
  }

  /** Tries a secret, unless the caller's address has lately had too many refused. */
  async limited<T>(
    request: IncomingMessage,
    secret: string | undefined,
    attempt: () => Promise<T>,
  ): Promise<T> {
    return secret
      ? this.logins.guard(addressOf(request, this.config), hashSecret(secret), attempt)
      : attempt();
  }

  /** Also asked again of a caller who stays connected, since a token can be revoked meanwhile. */
  async identify(request: Admitted, { needs, agents }: Permission): Promise<void> {
    if (needs === 'anyone') return;
    const secret = secretOf(request) ?? '';
    const hash = hashSecret(secret);
    if (needs === 'machine' || needs === 'worker')
      return this.identifyWorker(request, hash, needs === 'worker');

    const user = await (secret.startsWith('muster_agent_') ? this.agent(hash) : this.person(hash));
    if (!user) {
      throw new Refusal(
        'E_UNAUTHENTICATED',
        'The token is missing, not known or revoked.',
        'Send `Authorization: Bearer TOKEN`. For the CLI, run `muster login` or set MUSTER_TOKEN.',
      );
    }
    // In place, so that an open stream goes by the role as it is now.
    request.user = Object.assign(request.user ?? {}, user);
    request.tokenHash = hash;
    if (user.agent && !agents) throw new Refusal('E_FORBIDDEN', 'An agent may not do this.', 'Ask a person.');
    if (!hasRole(user, needs)) {
      throw new Refusal(
        'E_FORBIDDEN',
        `This needs the ${needs} role, and yours is ${user.role}.`,
        'Ask an admin.',
      );
    }
  }

  /** Looks up the secrets of many callers at once. Each row of the query carries its `hash`. */
  private byHash<Row>(query: (hashes: string[]) => Prisma.Sql): (hash: string) => Promise<Row | undefined> {
    return batched(async (hashes: string[]) => {
      const rows = await this.db.rows<Row & { hash: string }>(query(hashes));
      const found = new Map(rows.map(({ hash, ...row }) => [hash, row as Row]));
      return hashes.map((hash) => found.get(hash));
    });
  }

  /** It acts for its session's owner, never as more than a member, and only while its process runs. */
  private async agent(hash: string): Promise<User | undefined> {
    const [user] = await this.db.rows<User>(Prisma.sql`
      SELECT u.id, u.name || '/' || s.name AS name, greatest(u.role, 'member') AS role,
        json_build_object('sessionId', s.id, 'machineId', s."machineId") AS agent
      FROM "Session" s JOIN "User" u ON u.id = s."ownerId"
      WHERE s."agentKeyHash" = ${hash} AND s.status < 'exited' AND u."removedAt" IS NULL`);
    return user;
  }

  private async identifyWorker(request: Admitted, keyHash: string, needsLease: boolean): Promise<void> {
    const machine = await this.machine(keyHash);
    const workerId = WorkerId.safeParse(request.headers[WORKER_HEADER]).data;
    if (!machine || !workerId) {
      throw new Refusal(
        'E_UNAUTHENTICATED',
        'The machine key is missing or not known.',
        'Join again, with a token from `muster machines invite`.',
      );
    }
    request.worker = { machineId: machine.id, keyHash, workerId };
    if (needsLease && machine.holder !== workerId) {
      throw new Refusal(
        'E_LEASE_HELD',
        "This worker does not hold its machine's lease.",
        'Stop the other worker.',
      );
    }
  }
}
