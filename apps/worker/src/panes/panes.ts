import { rmSync } from 'node:fs';
import { join } from 'node:path';
import { Injectable, type OnModuleDestroy, type OnModuleInit } from '@nestjs/common';
import { log } from '#log';
import { TmuxServer, type PaneInfo } from '#tmux';
import { WorkerConfig } from '../config.js';
import { Toolbox } from './launch/toolbox.js';
import { PaneJournal, type PaneRecord } from './pane-journal.js';
import { Pane } from './pane.js';

/** The panes that this worker holds. */
@Injectable()
export class Panes implements OnModuleInit, OnModuleDestroy {
  private readonly bySession = new Map<string, Pane>();
  private readonly byPaneId = new Map<string, Pane>();

  constructor(
    private readonly config: WorkerConfig,
    private readonly tmux: TmuxServer,
    private readonly journal: PaneJournal,
    private readonly toolbox: Toolbox,
  ) {
    tmux.on('output', (id) => this.byPaneId.get(id)?.watcher.drew());
    tmux.on('changed', (id) => void this.byPaneId.get(id)?.watcher.look());
    tmux.on('reconnected', () => this.all().forEach((pane) => void pane.watcher.look()));
  }

  /** Takes back the panes of the worker that ran before, ahead of any call. They are known by name. */
  async onModuleInit(): Promise<void> {
    const running = new Map((await this.tmux.listPanes()).map((info) => [info.name, info]));
    for (const record of this.journal.panes.rows.values()) {
      const info = running.get(record.sessionId) ?? null;
      if (info || record.paneId) this.add(record, info);
      // It was never spawned. Its start has no result, so the call comes again.
      else this.journal.panes.delete(record.sessionId);
    }
    await Promise.all(this.all().map((pane) => pane.watcher.look()));
    if (this.bySession.size > 0) log.info({ panes: this.bySession.size }, 'took back the panes');
  }

  onModuleDestroy(): void {
    for (const pane of this.all()) pane.close();
  }

  all(): Pane[] {
    return [...this.bySession.values()];
  }

  get(sessionId: string): Pane | undefined {
    return this.bySession.get(sessionId);
  }

  add(record: PaneRecord, info: PaneInfo | null): Pane {
    record.paneId ??= info?.id ?? null;
    this.journal.panes.set(record.sessionId, record);
    const pane = new Pane(record, this.toolbox.profile(record.tool), info, this.tmux, this.journal);
    this.bySession.set(record.sessionId, pane);
    if (info) this.byPaneId.set(info.id, pane);
    return pane;
  }

  /** Where a session's hook settings and event files live. */
  dirOf(sessionId: string): string {
    return join(this.config.dir, 'sessions', sessionId);
  }

  /** Forgets a session whose agent is gone, or never came. */
  remove(sessionId: string): void {
    const pane = this.get(sessionId);
    pane?.close();
    this.bySession.delete(sessionId);
    if (pane?.process && this.byPaneId.get(pane.process.id) === pane) this.byPaneId.delete(pane.process.id);
    this.journal.markEnded(sessionId);
    rmSync(this.dirOf(sessionId), { recursive: true, force: true });
  }
}
