import { EventEmitter } from 'node:events';
import { Injectable } from '@nestjs/common';
import { Database } from '#db';
import { batched } from '../backing/batched.js';
import { Bus } from '../backing/bus.js';
import { CallQueue } from '../calls/call-queue.js';
import { advance } from './advance.js';
import { SessionChange } from './session-change.js';
import type { SessionRow } from './session-row.js';
import { openChanges, saveChanges, type Rider } from './session-sql.js';

/**
 * Every write to a session goes through here: read, decide, advance, write, and only then tell. A write is
 * guarded by the version that was read, and one that loses a race with another replica is decided afresh.
 */
@Injectable()
export class SessionStore extends EventEmitter<{ saved: [SessionChange] }> {
  /** The last change in line for each session. Changes within one replica take turns, and so never race. */
  private readonly lines = new Map<string, Promise<unknown>>();

  /** Callers take turns, so no two of them ask for one session. */
  private readonly open = batched(async (asked: string[][]) => {
    const changes = await openChanges(this.db, asked.flat());
    return asked.map(
      (ids) => new Map(ids.flatMap((id) => (changes.has(id) ? [[id, changes.get(id)!]] : []))),
    );
  });

  constructor(
    private readonly db: Database,
    private readonly bus: Bus,
    private readonly queue: CallQueue,
  ) {
    super();
  }

  /** Gives null when the rider's guard fails. */
  async create(
    session: SessionRow,
    work: (change: SessionChange) => Rider | undefined,
  ): Promise<SessionChange | null> {
    const change = new SessionChange(this.db, session, []);
    return (await this.save([change], work(change))) ? change : null;
  }

  /** Changes one session, or gives null when there is none with that id. `work` may run more than once. */
  change<T>(id: string, work: (change: SessionChange) => T | Promise<T>): Promise<T | null> {
    return this.inTurn([id], async () => {
      for (;;) {
        const change = (await this.open([id])).get(id);
        if (!change) return null;
        const result = await work(change);
        if (await this.save([change])) return result;
      }
    });
  }

  /** Changes several sessions at once. Gives false when it lost a race, and the caller must read again. */
  tryChange(
    ids: string[],
    work: (changes: Map<string, SessionChange>) => Promise<Rider | undefined>,
  ): Promise<boolean> {
    return this.inTurn(ids, async () => {
      const changes = await this.open(ids);
      return this.save([...changes.values()], await work(changes));
    });
  }

  private async save(changes: SessionChange[], rider?: Rider): Promise<boolean> {
    for (const change of changes) await advance(change);
    if (!(await saveChanges(this.db, changes, rider))) return false;
    this.queue.enqueue(changes.flatMap((change) => change.calls));
    this.bus.publish(
      changes.map((change) => change.session.id),
      changes,
    );
    for (const change of changes) this.emit('saved', change);
    return true;
  }

  /** Keeps this replica's other changes to these sessions away while `work` runs. */
  async inTurn<T>(ids: string[], work: () => Promise<T>): Promise<T> {
    const mine = Promise.allSettled(ids.flatMap((id) => this.lines.get(id) ?? [])).then(work);
    for (const id of ids) this.lines.set(id, mine);
    try {
      return await mine;
    } finally {
      for (const id of ids) if (this.lines.get(id) === mine) this.lines.delete(id);
    }
  }
}
