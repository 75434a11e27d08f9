import { EventEmitter } from 'node:events';
import { rmSync } from 'node:fs';
import { join } from 'node:path';
import { Injectable, type OnModuleDestroy, type OnModuleInit } from '@nestjs/common';
import { paneLink } from '#home';
import { log } from '#log';
import { TmuxServer, type PaneInfo } from '#tmux';
import { BUILT_IN_PROFILES } from '#tools';
import { WorkerConfig } from '../config.js';
import { AdoptedHost } from './adopt/adopted-host.js';
import { ownHost } from './pane-host.js';
import { PaneJournal } from './pane-journal.js';
import type { PaneRecord } from './records.js';
import { Pane } from './pane.js';

/** The panes that this worker holds. */
@Injectable()
export class Panes extends EventEmitter<{ looked: [Pane] }> implements OnModuleInit, OnModuleDestroy {
  private readonly bySession = new Map<string, Pane>();
  private readonly byPaneId = new Map<string, Pane>();

  constructor(
    private readonly config: WorkerConfig,
    private readonly tmux: TmuxServer,
    private readonly journal: PaneJournal,
  ) {
    super();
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
    const profile = record.profile ?? BUILT_IN_PROFILES.find(({ id }) => id === record.tool)!;
    const host = record.adoption ? new AdoptedHost(record.adoption, profile) : ownHost(this.tmux, info);
    // An adopted agent is its machine's owner's, in the mode that they chose.
    const allowsBypass = this.config.allowBypass || !!record.adoption;
    const pane = new Pane(record, profile, host, this.journal, allowsBypass, (looked) =>
      this.emit('looked', looked),
    );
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
    const paneId = pane?.record.paneId ?? '';
    if (this.byPaneId.get(paneId) === pane && this.byPaneId.delete(paneId))
      rmSync(paneLink(this.config.dir, paneId), { force: true });
    this.journal.markEnded(sessionId);
    rmSync(this.dirOf(sessionId), { recursive: true, force: true });
  }
}
