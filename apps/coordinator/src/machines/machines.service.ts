import { EventEmitter } from 'node:events';
import { Injectable } from '@nestjs/common';
import { Database, Prisma } from '#db';
import { musterVersion } from '#home';
import { log } from '#log';
import {
  newId,
  Refusal,
  type CreateInvite,
  type Invite,
  type Join,
  type Joined,
  type Machine,
  REPORT_INTERVAL_MS,
  type NameQuery,
  type Report,
  type ReportAnswer,
  type User,
} from '#protocol';
import { hashSecret, newSecret } from '../access/secrets.js';
import { UsersService } from '../access/users.service.js';
import { presentMachine, readMachine, readMachines } from './machine-row.js';
import { noticesFor } from './notices.js';
import { audit } from '../audit/audit-row.js';

const INVITE_LIFE_MS = 24 * 60 * 60 * 1000;

@Injectable()
export class MachinesService extends EventEmitter<{ changed: [] }> {
  private readonly version = musterVersion();

  constructor(
    private readonly db: Database,
    private readonly users: UsersService,
  ) {
    super();
  }

  async list({ after = '', limit }: NameQuery): Promise<Machine[]> {
    const machines = await readMachines(
      this.db,
      Prisma.sql`AND m.name > ${after} ORDER BY m.name LIMIT ${limit}`,
    );
    return machines.map(presentMachine);
  }

  async invite(admin: User, request: CreateInvite): Promise<Invite> {
    const owner = request.owner ? await this.users.named(request.owner) : admin;
    const token = newSecret('invite');
    const expiresAt = new Date(Date.now() + INVITE_LIFE_MS);
    await this.db.$transaction([
      this.db.invite.create({ data: { hash: hashSecret(token), ownerId: owner.id, expiresAt } }),
      audit(this.db, admin.name, 'invite', { owner: owner.name }),
    ]);
    return { token, expiresAt: expiresAt.toISOString() };
  }

  /** A refusal rolls back, so a name that is taken does not use up the token. */
  join({ token, name: wanted, hostname }: Join): Promise<Joined> {
    return this.db.$transaction(async (tx) => {
      const [invite] = await tx.$queryRaw<{ ownerId: string }[]>`
        DELETE FROM "Invite" WHERE hash = ${hashSecret(token)} AND "expiresAt" > now() RETURNING "ownerId"`;
      if (!invite) {
        throw new Refusal(
          'E_INVITE_INVALID',
          'That join token is wrong, used or more than a day old.',
          'Get a new one with `muster machines invite`.',
        );
      }

      const id = newId('machine');
      const key = newSecret('machine');
      const stem = wanted ?? /[a-z\d][\w-]{0,49}/i.exec(hostname)?.[0] ?? 'machine';
      for (let copy = 1; ; copy++) {
        const name = copy === 1 ? stem : `${stem}-${copy}`;
        const data = { id, name, ownerId: invite.ownerId, keyHash: hashSecret(key) };
        if ((await tx.machine.createMany({ data, skipDuplicates: true })).count === 1) {
          const owner = await tx.user.findUniqueOrThrow({ where: { id: invite.ownerId } });
          await audit(tx, owner.name, 'join', { machine: name });
          log.info({ machine: id, name }, 'a machine joined');
          return { id, name, key };
        }
        if (wanted) {
          throw new Refusal(
            'E_NAME_TAKEN',
            `There is already a machine named ${wanted}.`,
            'Choose another --name.',
          );
        }
      }
    });
  }

  async show(id: string): Promise<Machine> {
    return presentMachine(await readMachine(this.db, id));
  }

  async report(machineId: string, full: Report): Promise<ReportAnswer> {
    const { panes, ...report } = full;
    const alive = panes.filter((pane) => pane.alive).map((pane) => pane.sessionId);
    const strays = await this.db.rows<{ id: string }>(Prisma.sql`
      SELECT agent AS id FROM unnest(${alive}::text[]) agent
      WHERE NOT EXISTS (SELECT FROM "Session" WHERE id = agent AND (status < 'ended' OR meta ->> 'updatedAt' > ${new Date(Date.now() - REPORT_INTERVAL_MS).toISOString()}))`);
    const notices = noticesFor(
      full,
      this.version,
      strays.map(({ id }) => id),
    );

    await this.db.machine.updateMany({
      where: { id: machineId },
      data: { report, notices, reportedAt: new Date() },
    });
    this.emit('changed');
    const waiting = await this.db.drive.findMany({
      where: { machineId, state: 'queued' },
      select: { appKey: true, wantsTab: true },
    });
    const wake = report.apps.filter(({ key }) =>
      waiting.some(({ appKey, wantsTab }) => wantsTab && appKey === key),
    );
    return { notices, wake: wake.map(({ key, url }) => ({ key, url })), pendingDrive: waiting.length > 0 };
  }
}
