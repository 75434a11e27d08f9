import { Injectable } from '@nestjs/common';
import { Database, Prisma } from '#db';
import {
  isSettled,
  Refusal,
  type AccessLevel,
  type CallArgs,
  type Grant,
  type Screen,
  type ScreenQuery,
  type Session,
  type SessionQuery,
  type User,
} from '#protocol';
import { requireAccess, requireGoverns } from '../access/rules.js';
import { UsersService } from '../access/users.service.js';
import { Bus, type Patience } from '../backing/bus.js';
import { CallsService } from '../calls/calls.service.js';
import { beginEnding } from '../handoff/closing.js';
import { SessionChange } from './session-change.js';
import {
  matching,
  NOT_ENDED,
  presentSession,
  readSessions,
  type EndEvent,
  type SessionRow,
} from './session-row.js';
import { requireAgent } from './session-rules.js';
import { SessionStore } from './session-store.js';

/** Longer than exit keys, SIGTERM and SIGKILL take together. */
const ENDING_SECONDS = 30;

type SteeringTool = `pane.${'answer' | 'keys' | 'mode' | 'interrupt' | 'unlimit'}`;

@Injectable()
export class SessionsService {
  constructor(
    private readonly db: Database,
    private readonly bus: Bus,
    private readonly store: SessionStore,
    private readonly calls: CallsService,
    private readonly users: UsersService,
  ) {}

  /** By id, or by name: the session that has it now, or else the latest that had it. */
  async find(reference: string): Promise<SessionRow> {
    const [session] = await readSessions(
      this.db,
      Prisma.sql`WHERE s.id = coalesce(
        (SELECT id FROM "Session" WHERE id = ${reference}),
        (SELECT id FROM "Session" WHERE "liveName" = ${reference}),
        (SELECT id FROM "Session" WHERE name = ${reference} ORDER BY "createdAt" DESC LIMIT 1))`,
    );
    if (session) return session;
    throw new Refusal(
      'E_SESSION_NOT_FOUND',
      `There is no session with the id or name ${reference}.`,
      'See `muster ls` for the sessions.',
    );
  }

  async open(user: User, reference: string, needed: AccessLevel): Promise<SessionRow> {
    const session = await this.find(reference);
    requireAccess(user, session, needed);
    return session;
  }

  /** Changes a session that the user has this much access to. */
  async change<T>(
    user: User,
    reference: string,
    needed: AccessLevel,
    work: (change: SessionChange) => T | Promise<T>,
  ): Promise<T> {
    const allowed = async (change: SessionChange): Promise<{ result: T }> => {
      requireAccess(user, change.session, needed);
      return { result: await work(change) };
    };
    const byId = reference.startsWith('s-') ? await this.store.change(reference, allowed) : null;
    return (byId ?? (await this.store.change((await this.find(reference)).id, allowed)))!.result;
  }

  /** The same, giving the session as that left it. */
  async amend(
    user: User,
    reference: string,
    needed: AccessLevel,
    work: (change: SessionChange) => void | Promise<void>,
  ): Promise<Session> {
    const changed = await this.change(user, reference, needed, async (change) => {
      await work(change);
      return change.session;
    });
    return presentSession(changed, user);
  }

  /**
   * Waits on a session, starting from `first`. `next` gives the new value: from the change when that is the
   * very next one, and otherwise from Postgres.
   */
  until<T extends { session: SessionRow }>(
    first: T,
    next: (last: T, change: SessionChange | null) => Promise<T> | T,
    isDone: (value: T) => boolean,
    patience: Patience,
  ): Promise<T> | T {
    if (patience.seconds === 0 || isDone(first)) return first;
    let last = first;
    const read = async (news: unknown): Promise<T> => {
      const isNext = news instanceof SessionChange && news.session.version === last.session.version + 1;
      return (last = await next(last, isNext ? news : null));
    };
    return this.bus.until(first.session.id, read, isDone, patience);
  }

  /** Newest first. A null limit gives them all. */
  async list(user: User, query: Omit<SessionQuery, 'limit'> & { limit: number | null }): Promise<Session[]> {
    const state = query.ended ? Prisma.sql`true` : NOT_ENDED;
    const page = query.before
      ? Prisma.sql`(s."createdAt", s.id) < (SELECT "createdAt", id FROM "Session" WHERE id = ${query.before})`
      : Prisma.sql`true`;
    const found = query.search ? matching(user, query.search) : Prisma.sql`true`;
    const clauses = Prisma.sql`WHERE ${state} AND ${found} AND ${page} ORDER BY s."createdAt" DESC, s.id DESC LIMIT ${query.limit}`;
    return (await readSessions(this.db, clauses)).map((session) => presentSession(session, user));
  }

  async listByIds(user: User, ids: string[]): Promise<Session[]> {
    const sessions = await readSessions(this.db, Prisma.sql`WHERE s.id = ANY(${ids})`);
    return sessions.map((session) => presentSession(session, user));
  }

  async show(user: User, reference: string, patience: Patience): Promise<Session> {
    return presentSession(await this.awaitSession(await this.find(reference), isSettled, patience), user);
  }

  async screen(user: User, reference: string, query: ScreenQuery): Promise<Screen> {
    const session = await this.open(user, reference, 'view');
    if (!session.pane || session.status === 'lost') {
      throw new Refusal(
        'E_NO_AGENT',
        `The session ${session.name} is ${session.status}, and has no screen.`,
        `See \`muster turns -s ${session.name}\` for what was said.`,
      );
    }
    return this.calls.ask(session, 'pane.capture', { sessionId: session.id, ...query });
  }

  /** The session once the worker has answered the call that starts its agent, if the change made one. */
  async onceStarted(user: User, { session, calls }: SessionChange): Promise<Session> {
    const start = calls.find(({ tool }) => tool.startsWith('pane.'));
    if (start) await this.calls.resultOf(start.id, 'pane.start');
    return presentSession(await this.find(session.id), user);
  }

  /** Has the worker act in the pane now, in the user's name, and gives the session as that left it. */
  async steer<T extends SteeringTool>(
    user: User,
    session: SessionRow,
    tool: T,
    args: Omit<CallArgs<T>, 'sessionId' | 'author'>,
  ): Promise<Session> {
    requireAgent(session);
    await this.calls.ask(session, tool, { ...args, sessionId: session.id, author: user.name } as CallArgs<T>);
    return presentSession(await this.find(session.id), user);
  }

  /** A stop also ends the preview of a session that is over. */
  async end(user: User, reference: string, how: 'finish' | 'stop', seconds?: number): Promise<Session> {
    const end: EndEvent =
      how === 'finish'
        ? { kind: 'end', ok: true }
        : { kind: 'end', ok: false, stopped: true, detail: `stopped by ${user.name}` };
    // An agent ends the sessions that it started, which are the ones that it may prompt.
    const ending = await this.change(user, reference, user.agent ? 'prompt' : 'control', (change) => {
      if (!change.session.ending && change.session.status !== 'ended') change.audit(user.name, how, {});
      beginEnding(change, end);
      return change.session;
    });
    if (how === 'stop' && ending.meta.preview) {
      await this.calls.ask(ending, 'workspace.unpreview', { sessionId: ending.id, author: user.name });
      return this.onceClosed(user, await this.find(ending.id), seconds);
    }
    return this.onceClosed(user, ending, seconds);
  }

  /** Gives up on a long check or handoff, and at once on an offline machine. Both go on by themselves. */
  async onceClosed(user: User, first: SessionRow, seconds: number = ENDING_SECONDS): Promise<Session> {
    const isOver = (session: SessionRow): boolean => !session.run.closing || !session.online;
    return presentSession(await this.awaitSession(first, isOver, { seconds }), user);
  }

  async grant(user: User, reference: string, grant: Grant): Promise<Grant> {
    const session = await this.find(reference);
    requireGoverns(user, session, 'grants access to');
    const grantee = await this.users.named(grant.user);
    await this.store.change(session.id, (change) => {
      change.session.grants[grantee.id] = grant.level;
      change.audit(user.name, 'grant', grant);
      change.log(`${user.name} set the access of ${grantee.name} to ${grant.level}`);
    });
    return grant;
  }

  private async awaitSession(
    first: SessionRow,
    isDone: (session: SessionRow) => boolean,
    patience: Patience,
  ): Promise<SessionRow> {
    const { session } = await this.until(
      { session: first },
      async (_last, change) => ({ session: change?.session ?? (await this.find(first.id)) }),
      (found) => isDone(found.session),
      patience,
    );
    return session;
  }
}
