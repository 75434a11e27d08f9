import { Injectable } from '@nestjs/common';
import { Database, type Row } from '#db';
import {
  Refusal,
  type Bind,
  type Bound,
  type Found,
  type Lookup,
  type Terminal,
  type TerminalKey,
  type User,
} from '#protocol';
import { SessionsService } from '../sessions/sessions.service.js';
import { keysToBind, matchBinding, usableKeys, type Rows } from './binding-rules.js';

const ACTIVE: Row.Prisma.SessionWhereInput = { status: { notIn: ['ended', 'lost'] } };

/** How far back the guard for terminals without keys looks. */
const GUARD_MS = 24 * 60 * 60 * 1000;

const CANDIDATES_SHOWN = 5;

type Hit = Pick<Found, 'sessionId' | 'step'>;

@Injectable()
export class BindingsService {
  constructor(
    private readonly db: Database,
    private readonly sessions: SessionsService,
  ) {}

  async bind(user: User, { terminal, session: reference, started, named }: Bind): Promise<Bound> {
    if (reference === null) {
      await this.db.binding.deleteMany({ where: this.ownRows(user, terminal) });
      return { keys: [] };
    }
    const { id } = await this.sessions.find(reference);
    if (named && (await this.db.session.count({ where: { id: named, ...ACTIVE } })) > 0) return { keys: [] };

    if (started && usableKeys(terminal).length === 0) {
      await this.db.session.updateMany({
        where: { id, ownerId: user.id },
        data: { keylessClient: terminal.clientId },
      });
    }
    const keys = keysToBind(terminal, await this.rows(user, terminal), id);
    for (const key of keys) await this.write(user, terminal, key, id, terminal.provider !== undefined);
    return { keys: keys.map(({ key }) => key) };
  }

  async lookup(user: User, { terminal, purpose, named }: Lookup): Promise<Found> {
    const hit =
      (await this.byVariable(named)) ??
      (await this.byBinding(user, terminal)) ??
      (await this.byGuard(user, terminal)) ??
      (purpose === 'read' ? await this.newest(user) : null);
    if (!hit) throw await this.unbound(user);

    const { name } = await this.sessions.find(hit.sessionId);
    if (hit.step === 'adopted' && purpose === 'end') {
      throw new Refusal(
        'E_SESSION_UNBOUND',
        `A person started ${name}, not this agent.`,
        `To end it, add \`-s ${name}\`.`,
      );
    }
    return { ...hit, name, unbound: hit.step === 'newest' };
  }

  private async byVariable(id: string | undefined): Promise<Hit | null> {
    return id && (await this.db.session.count({ where: { id } })) > 0
      ? { sessionId: id, step: 'variable' }
      : null;
  }

  private async byBinding(user: User, terminal: Terminal): Promise<Hit | null> {
    const match = matchBinding(terminal, await this.rows(user, terminal));
    if (match?.step !== 'adoptable') return match;

    const { sessionId } = match;
    if ((await this.db.binding.count({ where: { sessionId, kind: 'provider' } })) > 0) return null;
    await this.write(user, terminal, terminal.provider!, sessionId, false);
    return { sessionId, step: 'adopted' };
  }

  /** Terminals without keys look alike, so they get a session only while there can be no mistake. */
  private async byGuard(user: User, terminal: Terminal): Promise<Hit | null> {
    if (usableKeys(terminal).length > 0) return null;
    const [only, other] = await this.db.session.findMany({
      where: {
        ownerId: user.id,
        keylessClient: terminal.clientId,
        createdAt: { gt: new Date(Date.now() - GUARD_MS) },
      },
      select: { id: true, status: true },
      take: 2,
    });
    const isSure = only && !other && only.status !== 'ended' && only.status !== 'lost';
    return isSure ? { sessionId: only.id, step: 'only-session' } : null;
  }

  private async newest(user: User): Promise<Hit | null> {
    const [session] = await this.candidates(user);
    return session ? { sessionId: session.id, step: 'newest' } : null;
  }

  private async unbound(user: User): Promise<Refusal> {
    const names = (await this.candidates(user)).map((session) => session.name);
    if (names.length === 0) {
      return new Refusal(
        'E_SESSION_UNBOUND',
        'You have no session.',
        'Start one with `muster start`, or name one with -s.',
      );
    }
    return new Refusal(
      'E_SESSION_UNBOUND',
      'This terminal is not bound to a session.',
      `Name one with -s (${names.join(', ')}), bind one with \`muster use NAME\`, set MUSTER_SESSION_ID, or run \`muster start\`.`,
    );
  }

  private candidates(user: User): Promise<{ id: string; name: string }[]> {
    return this.db.session.findMany({
      where: { ownerId: user.id, ...ACTIVE },
      select: { id: true, name: true },
      orderBy: { createdAt: 'desc' },
      take: CANDIDATES_SHOWN,
    });
  }

  private ownRows(user: User, terminal: Terminal): Row.Prisma.BindingWhereInput {
    return {
      userId: user.id,
      clientId: terminal.clientId,
      key: { in: usableKeys(terminal).map(({ key }) => key) },
    };
  }

  private async rows(user: User, terminal: Terminal): Promise<Rows> {
    const rows = await this.db.binding.findMany({
      where: { ...this.ownRows(user, terminal), session: ACTIVE },
    });
    return new Map(rows.map((row) => [row.key, row]));
  }

  private async write(
    user: User,
    { clientId }: Terminal,
    { key, source, kind }: TerminalKey,
    sessionId: string,
    boundByProvider: boolean,
  ): Promise<void> {
    const id = { userId: user.id, clientId, key };
    const row = { source, kind, sessionId, boundByProvider, boundAt: new Date() };
    await this.db.binding.upsert({
      where: { userId_clientId_key: id },
      create: { ...id, ...row },
      update: row,
    });
  }
}
