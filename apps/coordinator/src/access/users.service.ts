import { Injectable } from '@nestjs/common';
import { Database, type Row } from '#db';
import {
  Name,
  newId,
  Refusal,
  type AddedUser,
  type AddUser,
  type NameQuery,
  type Role,
  type User,
} from '#protocol';
import { audit } from '../audit/audit-row.js';
import { Bus } from '../backing/bus.js';
import { CoordinatorConfig } from '../config.js';
import { orTaken } from '../http/or-taken.js';
import { hashSecret, newSecret } from './secrets.js';

const PUBLIC_FIELDS = { id: true, name: true, role: true };

/** Fixed, so that replicas which start together make one first admin between them. */
const FIRST_ADMIN_ID = 'u-0000000000000000';

@Injectable()
export class UsersService {
  constructor(
    private readonly db: Database,
    private readonly bus: Bus,
    private readonly config: CoordinatorConfig,
  ) {}

  list({ after, limit }: NameQuery): Promise<User[]> {
    return this.db.user.findMany({
      where: { name: { gt: after }, removedAt: null },
      select: PUBLIC_FIELDS,
      orderBy: { name: 'asc' },
      take: limit,
    });
  }

  async named(name: string): Promise<User> {
    const user = await this.db.user.findUnique({ where: { name, removedAt: null }, select: PUBLIC_FIELDS });
    if (user) return user;
    throw new Refusal('E_USER_NOT_FOUND', `There is no user named ${name}.`, 'See `muster users`.');
  }

  async add(admin: User, { name, role }: AddUser): Promise<AddedUser> {
    const user = { id: newId('user'), name, role };
    const token = newSecret('user');
    const saved = this.db.$transaction([
      this.db.user.create({
        data: { ...user, tokens: { create: { hash: hashSecret(token), name: 'first' } } },
      }),
      audit(this.db, admin.name, 'user-add', { user: name, role }),
    ]);
    await orTaken(saved, `There is or was a user named ${name}.`, 'Choose another name.');
    return { ...user, token };
  }

  async setRole(admin: User, name: string, role: Role): Promise<User> {
    const user = await this.alter(name, { role }, (tx) =>
      audit(tx, admin.name, 'user-role', { user: name, role }),
    );
    return { ...user, role };
  }

  /** The row stays, so that the name in the audit log keeps meaning one person. */
  remove(admin: User, name: string): Promise<User> {
    const data = {
      removedAt: new Date(),
      tokens: { deleteMany: {} },
      invites: { deleteMany: {} },
      // Whoever has left still controls these, and would see the team's work on them.
      machines: { updateMany: { where: {}, data: { draining: true, placements: { increment: 1 } } } },
    };
    return this.alter(name, data, (tx) => audit(tx, admin.name, 'user-remove', { user: name }));
  }

  /** Makes the first admin. Returns their token when it had to be made up, since it is never shown again. */
  ensureAdmin(): Promise<string | null> {
    const { adminToken, adminName } = this.config;
    return this.db.$transaction(async (tx) => {
      const { count } = await tx.user.createMany({
        data: { id: FIRST_ADMIN_ID, name: Name.catch('admin').parse(adminName), role: 'admin' },
        skipDuplicates: true,
      });
      if (count === 0 && !adminToken) return null;

      const token = adminToken ?? newSecret('user');
      const hash = hashSecret(token);
      // Each configured token is taken once, so a restart does not bring back one that was revoked.
      const { count: isNew } = await tx.user.updateMany({
        where: { id: FIRST_ADMIN_ID, configuredHash: { not: hash } },
        data: { configuredHash: hash, role: 'admin', removedAt: null },
      });
      const row = { userId: FIRST_ADMIN_ID, name: 'first' };
      if (isNew) {
        // The browser logins of the token that it replaces go too.
        await tx.token.deleteMany({ where: row });
        await tx.token.create({ data: { ...row, hash } });
      }
      return adminToken ? null : token;
    });
  }

  private async alter(
    name: string,
    data: Row.Prisma.UserUpdateInput,
    note: (tx: Row.Prisma.TransactionClient) => Promise<unknown>,
  ): Promise<User> {
    const user = await this.named(name);
    await this.db.$transaction(async (tx) => {
      // Two admins who demote each other at once must not both succeed.
      await tx.$executeRaw`SELECT FROM "User" WHERE role = 'admin' ORDER BY id FOR NO KEY UPDATE`;
      await tx.user.update({ where: { id: user.id }, data });
      if ((await tx.user.count({ where: { role: 'admin', removedAt: null } })) === 0) {
        throw new Refusal('E_LAST_ADMIN', `${name} is the only admin.`, 'Make someone else an admin first.');
      }
      await note(tx);
    });
    this.bus.publish([user.id]);
    return user;
  }
}
