import { Injectable, type OnModuleDestroy } from '@nestjs/common';
import { Refusal, type WorkerEvent } from '#protocol';
import { Spool } from '../link/spool.js';
import { Store, type Table } from '../store/store.js';
import { Lines } from './lines.js';
import { isUnder, type Worktree } from './worktree.js';

/** Longer than any CI watch or adoption pass. */
const REMEMBER_MS = 30 * 86_400_000;

/** The worktrees that this worker has made. */
@Injectable()
export class Worktrees implements OnModuleDestroy {
  /** By a repository's folder, for whatever adds, renames or removes a worktree or a branch. */
  readonly lines = new Lines();

  private readonly table: Table<Worktree>;
  private readonly stops = new Map<string, AbortController>();

  constructor(
    private readonly store: Store,
    private readonly spool: Spool,
  ) {
    this.table = store.table('worktree');
    this.table.deleteWhere(({ removedAt = Infinity }) => Date.now() - removedAt > REMEMBER_MS);
  }

  all(): Worktree[] {
    return [...this.table.rows.values()].filter(({ removedAt }) => !removedAt);
  }

  get(sessionId: string): Worktree | undefined {
    return this.table.get(sessionId);
  }

  require(sessionId: string): Worktree {
    const tree = this.get(sessionId);
    if (tree) return tree;
    throw new Refusal(
      'E_NO_WORKTREE',
      'The worker knows of no worktree for this session.',
      'See `muster events`.',
    );
  }

  around(path: string): Worktree | undefined {
    return this.all().find(({ dir }) => isUnder(path, dir));
  }

  /** On disk at once, so that what is done next can be found again after a crash. */
  amend(tree: Worktree, change: Partial<Worktree>, event?: WorkerEvent): void {
    this.table.set(tree.sessionId, Object.assign(tree, change));
    if (event) this.report(tree, event);
    this.store.commit();
  }

  forget({ sessionId }: Worktree): void {
    this.table.delete(sessionId);
  }

  report({ sessionId }: Pick<Worktree, 'sessionId'>, event: WorkerEvent): void {
    this.spool.push({ type: 'event', sessionId, event });
  }

  log(tree: Pick<Worktree, 'sessionId'>, message: string): void {
    this.report(tree, { kind: 'log', message });
  }

  /** Aborts when the session is stopped, so that a stop never waits for a clone or a project's command. */
  stopOf(sessionId: string): AbortController {
    if (!this.stops.has(sessionId)) this.stops.set(sessionId, new AbortController());
    return this.stops.get(sessionId)!;
  }

  stopped(sessionId: string): void {
    this.stops.delete(sessionId);
  }

  onModuleDestroy(): void {
    for (const stop of this.stops.values()) stop.abort();
  }
}
