import { Injectable } from '@nestjs/common';
import { Database } from '#db';
import { Refusal, type LoggedIn, type LoginLink, type User } from '#protocol';
import { audit } from '../audit/audit-row.js';
import { Bus } from '../backing/bus.js';
import { joinHalves } from './login-cookie.js';
import { hashSecret, newSecret } from './secrets.js';

export const LOGIN_SECONDS = 30 * 86_400;
const LINK_MS = 15 * 60_000;

/** A browser's login is a token of its own, which shows and is revoked as any other. */
@Injectable()
export class LoginsService {
  constructor(
    private readonly db: Database,
    private readonly bus: Bus,
  ) {}

  async link(tokenHash: string): Promise<LoginLink> {
    const code = newSecret('link');
    const expiresAt = new Date(Date.now() + LINK_MS);
    await this.db.loginLink.deleteMany({ where: { expiresAt: { lt: new Date() } } });
    await this.db.loginLink.create({ data: { hash: hashSecret(code), tokenHash, expiresAt } });
    return { code, expiresAt: expiresAt.toISOString() };
  }

  async logIn(secret: string): Promise<LoggedIn & { cookie: string }> {
    const now = new Date();
    await this.db.token.deleteMany({ where: { expiresAt: { lt: now } } });
    const [link] = await this.db.$queryRaw<{ tokenHash: string }[]>`
      DELETE FROM "LoginLink" WHERE hash = ${hashSecret(secret)} AND "expiresAt" > now() RETURNING "tokenHash"`;
    const given = await this.db.token.findUnique({
      where: { hash: link?.tokenHash ?? hashSecret(secret) },
      include: { user: { select: { id: true, name: true, role: true } } },
    });
    if (!given) {
      throw new Refusal(
        'E_LOGIN_REFUSED',
        secret.startsWith('muster_link_')
          ? 'That link has been used, or has expired.'
          : 'That token is not known.',
        'Run `muster dashboard` for a new link, or ask an admin for a token.',
      );
    }

    const { user } = given;
    const [cookie, csrf] = [newSecret('cookie'), newSecret('csrf')];
    const hash = hashSecret(joinHalves(cookie, csrf));
    const name = `browser-${hash.slice(0, 8)}`;
    const expiresAt = given.expiresAt ?? new Date(now.getTime() + LOGIN_SECONDS * 1000);
    await this.db.$transaction([
      this.db.token.create({ data: { hash, name, userId: user.id, parentHash: given.hash, expiresAt } }),
      audit(this.db, user.name, 'login', { token: name, from: given.name }),
    ]);
    return { ...user, csrf, cookie };
  }

  async logOut(user: User, hash: string): Promise<User> {
    await this.db.token.deleteMany({ where: { hash, expiresAt: { not: null } } });
    this.bus.publish([user.id]);
    return user;
  }
}
