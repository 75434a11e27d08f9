import type { Database, Row } from '#db';
import {
  newId,
  type AuditAction,
  type CallArgs,
  type CallTool,
  type TimelineEntry,
  type TimelineEvent,
} from '#protocol';
import { fold } from '#timeline';
import { mayStartOn } from '../access/rules.js';
import type { AuditRow } from '../audit/audit-row.js';
import type { AddressedCall } from '../calls/call-queue.js';
import type { NewDrive } from '../drives/new-drive.js';
import { readMachine } from '../machines/machine-row.js';
import type { Notification } from '../notifications/notification.js';
import type { SessionRow } from './session-row.js';

export interface SessionCall extends AddressedCall {
  sessionId: string;
  turnId?: string;
}

/**
 * One session as it was read. Rules change the rows in memory, and the store then writes all
 * of it in one statement, so a state, its events and its calls are never stored apart.
 */
export class SessionChange {
  readonly now = new Date();
  readonly entries: TimelineEntry[] = [];
  readonly calls: SessionCall[] = [];
  readonly drives: NewDrive[] = [];
  readonly audits: AuditRow[] = [];
  readonly addedTurns = new Set<Row.Turn>();
  readonly movedTurns = new Set<Row.Turn>();
  notification?: Notification;

  /** The timer that the session was read with. */
  readonly wakeWas: number | undefined;

  /** The session as it was read, for telling what the change did. */
  readonly was: Pick<SessionRow, 'status' | 'need' | 'needSince' | 'meta'> & { isWatched: boolean };

  private readonly turns = new Map<string, Row.Turn>();

  /** `openTurns` has every turn in flight and the head of the queue. Others are read on demand. */
  constructor(
    readonly db: Database,
    readonly session: SessionRow,
    openTurns: Row.Turn[],
  ) {
    this.wakeWas = session.wakeAt?.getTime();
    const { status, need, needSince, meta, run } = session;
    this.was = { status, need, needSince, meta, isWatched: !!run.watch };
    for (const turn of openTurns) this.remember(turn);
  }

  append(event: TimelineEvent): void {
    const entry = { seq: ++this.session.lastSeq, at: this.now.toISOString(), event };
    this.entries.push(entry);
    this.session.meta = fold(this.session.meta, entry);
  }

  log(message: string): void {
    this.append({ kind: 'log', message });
  }

  /** Returns the call's id. The call is enqueued once the change is stored. */
  call<T extends CallTool>(tool: T, args: CallArgs<T>, turnId?: string): string {
    const id = newId('call');
    this.calls.push({
      id,
      machineId: this.session.machineId!,
      sessionId: this.session.id,
      turnId,
      tool,
      args,
    });
    return id;
  }

  audit(author: string, action: AuditAction, detail: object): void {
    this.audits.push({ author, action, sessionId: this.session.id, detail });
  }

  addTurn(turn: Row.Turn): void {
    this.addedTurns.add(this.remember(turn));
  }

  /** The known turns in these states, oldest first. */
  turnsIn(...states: Row.TurnState[]): Row.Turn[] {
    return [...this.turns.values()]
      .filter((turn) => states.includes(turn.state))
      .sort((a, b) => a.number - b.number);
  }

  known(id: string): Row.Turn | undefined {
    return this.turns.get(id);
  }

  async turn(id: string): Promise<Row.Turn | undefined> {
    return this.turns.get(id) ?? (await this.read({ id }))[0];
  }

  async lastTurn(): Promise<Row.Turn | undefined> {
    const number = this.session.lastTurn;
    return (
      [...this.turns.values()].find((turn) => turn.number === number) ?? (await this.read({ number }))[0]
    );
  }

  /** Reads turns as they were stored before this change. One that it already holds is given as it is now. */
  async read(where: Row.Prisma.TurnWhereInput): Promise<Row.Turn[]> {
    const turns = await this.db.turn.findMany({ where: { ...where, sessionId: this.session.id } });
    return turns.map((turn) => this.remember(turn));
  }

  /** Roles and sharing can change while a session runs. */
  async ownerMayStart(): Promise<boolean> {
    const owner = await this.db.user.findUnique({ where: { id: this.session.ownerId, removedAt: null } });
    return !!owner && mayStartOn(owner, await readMachine(this.db, this.session.machineId!));
  }

  private remember(turn: Row.Turn): Row.Turn {
    const known = this.turns.get(turn.id) ?? turn;
    this.turns.set(turn.id, known);
    return known;
  }
}
