import { Injectable, type OnModuleDestroy } from '@nestjs/common';
import type { CallResult, PaneState, ReplySource, TurnProgress, WorkerEvent } from '#protocol';
import { Spool } from '../link/spool.js';
import { Store, type Table } from '../store/store.js';
import type { ChannelCursor } from './channel/index.js';

/** How long an ended session is remembered, for a coordinator that comes back from an old backup. */
const REMEMBER_MS = 30 * 24 * 60 * 60 * 1000;
const PRUNE_MS = 60 * 60 * 1000;

/** What a restarted worker needs to take a pane back. */
export interface PaneRecord {
  sessionId: string;
  tool: string;
  launchedAt: number;
  launch: Omit<CallResult<'pane.start'>, 'pane'>;
  /** Null until tmux has answered the spawn. */
  paneId: string | null;
  cursor: ChannelCursor | null;
  /** The state last reported. */
  state: PaneState | null;
  /** The turn that the agent is working on, and what proved its delivery. */
  turn: { id: string; provenBy: ReplySource } | null;
}

/** Text that we put into a pane, for as long as the tool's own channel has not owned up to it. */
export interface Paste {
  turnId: string;
  text: string;
  /**
   * `pasting`: it may be in the composer, and Enter has not been pressed. `entered`: Enter may have been.
   * `shown`: the screen proved the delivery. `doubted`: the turn is `unconfirmed`.
   */
  phase: 'pasting' | 'entered' | 'shown' | 'doubted';
}

/** What the worker remembers of panes and turns, and the reports that go with each change. */
@Injectable()
export class PaneJournal implements OnModuleDestroy {
  readonly panes: Table<PaneRecord>;
  /** By session id. Kept apart from the pane's record, which is written far more often. */
  readonly pastes: Table<Paste>;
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
    this.pastes = store.table('paste');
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

  markEnded(sessionId: string): void {
    this.panes.delete(sessionId);
    this.pastes.delete(sessionId);
    this.ended.set(sessionId, Date.now());
  }

  onModuleDestroy(): void {
    clearInterval(this.pruning);
  }

  private prune(): void {
    this.ended.deleteWhere((at) => Date.now() - at > REMEMBER_MS);
    this.turns.deleteWhere(({ sessionId }) => !this.panes.get(sessionId) && !this.ended.get(sessionId));
  }
}
