import { Injectable } from '@nestjs/common';
import { Database, isUniqueViolation } from '#db';
import { Name, newId, Refusal, type AddedUser, type AddUser, type User } from '#protocol';
import { CoordinatorConfig } from '../config.js';
import { hashSecret, newSecret } from './secrets.js';

const PUBLIC_FIELDS = { id: true, name: true, role: true };

/** Fixed, so that replicas which start together make one first admin between them. */
const FIRST_ADMIN_ID = 'u-0000000000000000';

@Injectable()
export class UsersService {
  constructor(
    private readonly db: Database,
    private readonly config: CoordinatorConfig,
  ) {}

  list(): Promise<User[]> {
    return this.db.user.findMany({ select: PUBLIC_FIELDS, orderBy: { name: 'asc' } });
  }

  async named(name: string): Promise<User> {
    const user = await this.db.user.findUnique({ where: { name }, select: PUBLIC_FIELDS });
    if (user) return user;
    throw new Refusal('E_USER_NOT_FOUND', `There is no user named ${name}.`, 'See `muster users`.');
  }

  async add({ name, role }: AddUser): Promise<AddedUser> {
    const user = { id: newId('user'), name, role };
    const token = newSecret('user');
    try {
      await this.db.user.create({
        data: { ...user, tokens: { create: { hash: hashSecret(token), name: 'first' } } },
      });
    } catch (error) {
      if (!isUniqueViolation(error)) throw error;
      throw new Refusal('E_NAME_TAKEN', `There is already a user named ${name}.`, 'Choose another name.');
    }
    return { ...user, token };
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
      const row = { userId: FIRST_ADMIN_ID, name: 'first' };
      const hash = hashSecret(token);
      await tx.token.upsert({ where: { userId_name: row }, create: { ...row, hash }, update: { hash } });
      return adminToken ? null : token;
    });
  }
}
