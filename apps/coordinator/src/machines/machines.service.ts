import { Injectable } from '@nestjs/common';
import { Database } from '#db';
import { log } from '#log';
import {
  newId,
  Refusal,
  type CreateInvite,
  type Invite,
  type Join,
  type Joined,
  type Machine,
  type Report,
  type User,
} from '#protocol';
import { hashSecret, newSecret } from '../access/secrets.js';
import { UsersService } from '../access/users.service.js';
import { presentMachine, readMachines, type MachineRow } from './machine-row.js';
import { place, type Wish } from './placement.js';

const INVITE_LIFE_MS = 24 * 60 * 60 * 1000;

@Injectable()
export class MachinesService {
  constructor(
    private readonly db: Database,
    private readonly users: UsersService,
  ) {}

  async list(): Promise<Machine[]> {
    return (await readMachines(this.db)).map(presentMachine);
  }

  async choose(user: User, wish: Wish): Promise<MachineRow> {
    return place(await readMachines(this.db), user, wish);
  }

  async invite(admin: User, request: CreateInvite): Promise<Invite> {
    const owner = request.owner ? await this.users.named(request.owner) : admin;
    const token = newSecret('invite');
    const expiresAt = new Date(Date.now() + INVITE_LIFE_MS);
    await this.db.invite.create({ data: { hash: hashSecret(token), ownerId: owner.id, expiresAt } });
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

  async report(machineId: string, report: Report): Promise<void> {
    await this.db.machine.updateMany({ where: { id: machineId }, data: { report, reportedAt: new Date() } });
  }
}
