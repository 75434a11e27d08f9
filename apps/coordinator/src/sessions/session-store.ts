import { Injectable } from '@nestjs/common';
import { Database, type Transaction } from '#db';
import { Bus } from '../backing/bus.js';
import { CallQueue } from '../calls/call-queue.js';
import { advance } from './advance.js';
import type { SessionChange } from './session-change.js';
import { openChanges, saveChanges } from './session-sql.js';

/** Locks sessions for the rest of the transaction. One call for all of them keeps the lock order. */
export type Lock = (ids: string[]) => Promise<Map<string, SessionChange>>;

/** Every write to a session goes through here: lock, decide, advance, write, commit, and only then tell. */
@Injectable()
export class SessionStore {
  constructor(
    private readonly db: Database,
    private readonly bus: Bus,
    private readonly queue: CallQueue,
  ) {}

  async transact<T>(work: (tx: Transaction, lock: Lock) => Promise<T>): Promise<T> {
    const changes: SessionChange[] = [];
    const result = await this.db.$transaction(async (tx) => {
      const value = await work(tx, async (ids) => {
        const opened = ids.length > 0 ? await openChanges(tx, ids) : new Map<string, SessionChange>();
        changes.push(...opened.values());
        return opened;
      });
      for (const change of changes) await advance(change);
      await saveChanges(tx, changes);
      return value;
    });

    this.queue.enqueue(changes.flatMap((change) => change.calls));
    this.bus.publish(changes.map((change) => change.session.id));
    return result;
  }

  /** Changes one session, which must exist. */
  change<T>(id: string, work: (change: SessionChange) => T | Promise<T>): Promise<T> {
    return this.transact(async (_tx, lock) => work((await lock([id])).get(id)!));
  }
}
