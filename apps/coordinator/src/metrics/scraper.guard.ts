import { Injectable, type CanActivate, type ExecutionContext } from '@nestjs/common';
import type { FastifyRequest } from 'fastify';
import { Gate, secretOf } from '../access/gate.js';
import { hashSecret } from '../access/secrets.js';
import { CoordinatorConfig } from '../config.js';

/**
 * Lets in the metrics token, or else an admin, since the totals cover sessions that others may not view.
 * The token is checked without Postgres, so a scrape can report that Postgres is away.
 */
@Injectable()
export class ScraperGuard implements CanActivate {
  constructor(
    private readonly gate: Gate,
    private readonly config: CoordinatorConfig,
  ) {}

  async canActivate(context: ExecutionContext): Promise<boolean> {
    const { raw } = context.switchToHttp().getRequest<FastifyRequest>();
    const [secret, token] = [secretOf(raw), this.config.metricsToken];
    // Hashes are compared, so the time taken says nothing of the token.
    const isScraper = !!secret && !!token && hashSecret(secret) === hashSecret(token);
    if (isScraper) await this.gate.limited(raw, secret, () => Promise.resolve());
    else await this.gate.admit(raw, { needs: 'admin' });
    return true;
  }
}
