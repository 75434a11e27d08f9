import { Injectable } from '@nestjs/common';
import { Database, type Row } from '#db';
import { Refusal, type AddedToken, type Token, type TokenName, type TokenQuery, type User } from '#protocol';
import { audit } from '../audit/audit-row.js';
import { Bus } from '../backing/bus.js';
import { orTaken } from '../http/or-taken.js';
import { hashSecret, newSecret } from './secrets.js';
import { UsersService } from './users.service.js';

function present(holder: User, { name, createdAt, expiresAt }: Row.Token): Token {
  return {
    name,
    user: holder.name,
    createdAt: createdAt.toISOString(),
    expiresAt: expiresAt?.toISOString() ?? null,
  };
}

@Injectable()
export class TokensService {
  constructor(
    private readonly db: Database,
    private readonly bus: Bus,
    private readonly users: UsersService,
  ) {}

  async list(caller: User, { user, after, limit }: TokenQuery): Promise<Token[]> {
    const holder = await this.holder(caller, user);
    const tokens = await this.db.token.findMany({
      where: { userId: holder.id, name: { gt: after } },
      orderBy: { name: 'asc' },
      take: limit,
    });
    return tokens.map((token) => present(holder, token));
  }

  async add(caller: User, { name, user }: TokenName): Promise<AddedToken> {
    const holder = await this.holder(caller, user);
    const token = newSecret('user');
    const saved = this.db.$transaction([
      this.db.token.create({ data: { hash: hashSecret(token), name, userId: holder.id } }),
      audit(this.db, caller.name, 'token-add', { user: holder.name, token: name }),
    ]);
    const [row] = await orTaken(
      saved,
      `${holder.name} already has a token named ${name}.`,
      'Choose another name.',
    );
    return { ...present(holder, row), token };
  }

  async revoke(caller: User, { name, user }: TokenName): Promise<Token> {
    const holder = await this.holder(caller, user);
    const row = await this.db.token.findUnique({ where: { userId_name: { userId: holder.id, name } } });
    if (!row)
      throw new Refusal(
        'E_TOKEN_NOT_FOUND',
        `${holder.name} has no token named ${name}.`,
        'See `muster tokens`.',
      );
    await this.db.$transaction([
      this.db.token.deleteMany({ where: { hash: row.hash } }),
      audit(this.db, caller.name, 'token-revoke', { user: holder.name, token: name }),
    ]);
    // Every replica then checks that user's open streams again.
    this.bus.publish([holder.id]);
    return present(holder, row);
  }

  private async holder(caller: User, name: string = caller.name): Promise<User> {
    if (name === caller.name) return caller;
    if (caller.role === 'admin') return this.users.named(name);
    throw new Refusal('E_FORBIDDEN', "Only an admin handles another user's tokens.", 'Leave out --user.');
  }
}
