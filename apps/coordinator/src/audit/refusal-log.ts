import type { IncomingMessage } from 'node:http';
import { Injectable } from '@nestjs/common';
import { Database } from '#db';
import { log } from '#log';
import { AgentText, Line, Refusal } from '#protocol';
import { addressOf } from '../access/origin.js';
import type { Admitted } from '../access/permission.js';
import { CoordinatorConfig } from '../config.js';
import { SessionsService } from '../sessions/sessions.service.js';
import { audit } from './audit-row.js';

/** Puts refusals in the audit log: all that a user was not allowed, each change that was turned down, and each failed login. */
@Injectable()
export class RefusalLog {
  constructor(
    private readonly db: Database,
    private readonly config: CoordinatorConfig,
    private readonly sessions: SessionsService,
  ) {}

  /** `what` is the route's pattern, never its URL or body. It does not throw. */
  async note(request: IncomingMessage, error: unknown, what: string, session?: unknown): Promise<void> {
    if (!(error instanceof Refusal)) return;
    const { user } = request as Partial<Admitted>;
    const { status, code, detail } = error.problem;
    // Only what the login limit bounds is kept of strangers, or they could fill the disk.
    const isFailedLogin =
      status === 401 &&
      (code !== 'E_UNAUTHENTICATED' || /^Bearer +\S+$/i.test(request.headers.authorization ?? ''));
    const isChange = request.method === 'POST' && code !== 'E_SESSION_UNBOUND';
    if (!(user ? status === 403 || isChange : isFailedLogin)) return;

    try {
      const reference = Line.safeParse(session).data;
      const found =
        user && reference ? await this.sessions.find(reference).catch(() => undefined) : undefined;
      const facts = {
        request: what,
        code,
        reason: AgentText.parse(detail),
        address: addressOf(request, this.config),
      };
      await audit(this.db, user?.name ?? '(nobody)', 'refusal', facts, found?.id);
    } catch (err) {
      log.error({ err, code }, 'could not audit a refusal');
    }
  }
}
