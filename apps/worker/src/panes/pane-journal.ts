import { Injectable, type OnModuleDestroy } from '@nestjs/common';
import { Refusal, type TurnProgress, type WorkerEvent } from '#protocol';
import { Spool } from '../link/spool.js';
import { Store, type Table } from '../store/store.js';
import type { Doubt, Launch, PaneRecord, Paste } from './records.js';

/** How long an ended session is remembered, for a resume, and for a coordinator restored from a backup. */
const REMEMBER_MS = 30 * 24 * 60 * 60 * 1000;
const PRUNE_MS = 60 * 60 * 1000;

/** What the worker remembers of panes and turns, and the reports that go with each change. */
@Injectable()
export class PaneJournal implements OnModuleDestroy {
  readonly panes: Table<PaneRecord>;
  readonly launches: Table<Launch>;
  /** By session id. Kept apart from the pane's record, which is written far more often. */
  readonly pastes: Table<Paste>;
  readonly doubts: Table<Doubt[]>;
  /** When each stopped session ended, by its id. */
  readonly ended: Table<number>;

  /** A turn that is here is never typed again. */
  private readonly turns: Table<{ sessionId: string; state: TurnProgress['state']; reason?: string }>;
  private readonly pruning = setInterval(() => this.prune(), PRUNE_MS);

  constructor(
    readonly store: Store,
    readonly spool: Spool,
  ) {
    this.panes = store.table('pane');
    this.launches = store.table('launch');
    this.pastes = store.table('paste');
    this.doubts = store.table('doubt');
    this.ended = store.table('ended');
    this.turns = store.table('turn');
  }

  stateOf(turnId: string): TurnProgress['state'] | undefined {
    return this.turns.get(turnId)?.state;
  }

  reportTurn(sessionId: string, turnId: string, progress: TurnProgress): void {
    this.turns.set(turnId, { sessionId, state: progress.state, reason: progress.reason });
    this.spool.push({ type: 'turn', sessionId, turnId, progress });
  }

  /** Says again what became of a turn, and returns false when nothing has yet. Replies are not kept. */
  repeatTurn(turnId: string): boolean {
    const turn = this.turns.get(turnId);
    if (!turn) return false;
    const { sessionId, state, reason } = turn;
    const lostReply = state === 'done' ? 'its reply was reported earlier, and is no longer held' : undefined;
    this.spool.push({ type: 'turn', sessionId, turnId, progress: { state, reason: reason ?? lostReply } });
    return true;
  }

  reportEvent(sessionId: string, event: WorkerEvent): void {
    this.spool.push({ type: 'event', sessionId, event });
  }

  /** Writes down what is about to be pressed, so that no key is without its author. Throws when it cannot. */
  announce(sessionId: string, event: WorkerEvent): void {
    this.reportEvent(sessionId, event);
    this.store.commit();
  }

  amendLaunch(sessionId: string, change: Partial<Launch>): void {
    const launch = this.launches.get(sessionId);
    if (launch) this.launches.set(sessionId, { ...launch, ...change });
  }

  /** A stop can overtake its session's start. */
  requireNotEnded(sessionId: string): void {
    if (this.ended.get(sessionId))
      throw new Refusal('E_NO_AGENT', 'The session was stopped before it started.', 'Start a new session.');
  }

  markEnded(sessionId: string): void {
    this.panes.delete(sessionId);
    this.pastes.delete(sessionId);
    this.doubts.delete(sessionId);
    this.ended.set(sessionId, Date.now());
  }

  onModuleDestroy(): void {
    clearInterval(this.pruning);
  }

  private prune(): void {
    this.ended.deleteWhere((at) => Date.now() - at > REMEMBER_MS);
    const isForgotten = (sessionId: string): boolean =>
      !this.panes.get(sessionId) && !this.ended.get(sessionId);
    this.turns.deleteWhere(({ sessionId }) => isForgotten(sessionId));
    this.launches.deleteWhere((_launch, sessionId) => isForgotten(sessionId));
  }
}
