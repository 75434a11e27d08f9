import { availableParallelism, homedir, loadavg } from 'node:os';
import { join, relative } from 'node:path';
import { Injectable, type OnModuleDestroy } from '@nestjs/common';
import { request } from '#client';
import { musterVersion } from '#home';
import { inBackground, log } from '#log';
import {
  hasNoAgent,
  LinkPath,
  parseLinkNotices,
  PLATFORM_LINK_VERSION,
  REPORT_INTERVAL_MS,
  ReportAnswer,
  type Report,
} from '#protocol';
import { WorkerConfig } from '../config.js';
import { Apps } from '../drives/apps.js';
import { Drives } from '../drives/drives.js';
import { PageOpener } from '../drives/page-opener.js';
import { Lease } from '../link/lease.js';
import { Spool } from '../link/spool.js';
import { Store } from '../store/store.js';
import { Toolbox } from '../panes/launch/toolbox.js';
import { Panes } from '../panes/panes.js';
import { Clones } from '../workspaces/clones.js';
import { Locks } from '../workspaces/locks.js';

@Injectable()
export class HealthReporter implements OnModuleDestroy {
  /** Resolves when the coordinator has taken a report. */
  readonly first: Promise<void>;

  private reported: () => void = () => undefined;
  private readonly shown = new Set<string>();
  private readonly version = musterVersion();
  private readonly timer = setInterval(() => this.send(), REPORT_INTERVAL_MS);

  constructor(
    private readonly config: WorkerConfig,
    private readonly lease: Lease,
    private readonly spool: Spool,
    private readonly store: Store,
    private readonly toolbox: Toolbox,
    private readonly panes: Panes,
    private readonly clones: Clones,
    private readonly locks: Locks,
    private readonly apps: Apps,
    private readonly drives: Drives,
    private readonly opener: PageOpener,
  ) {
    this.first = new Promise((resolve) => (this.reported = resolve));
    lease.on('held', () => this.send());
    apps.on('changed', () => this.send());
  }

  onModuleDestroy(): void {
    clearInterval(this.timer);
  }

  private send(): void {
    if (!this.lease.signal.aborted) inBackground('report health', this.exchange());
  }

  private async exchange(): Promise<void> {
    const { endpoint, signal } = this.lease;
    this.locks.freeDead();
    const answer = await request<Partial<Record<keyof ReportAnswer, unknown>>>(
      endpoint,
      'POST',
      LinkPath.APPS,
      {
        body: await this.report(),
        signal,
      },
    );
    for (const notice of parseLinkNotices(answer.notices)) {
      if (!this.shown.has(notice.text)) log.warn({ notice: notice.level, url: notice.url }, notice.text);
      this.shown.add(notice.text);
    }
    this.reported();
    if (answer.pendingDrive === true) this.drives.look();
    for (const { url } of ReportAnswer.shape.wake.safeParse(answer.wake).data ?? [])
      await this.opener.wake(url);
  }

  private async report(): Promise<Report> {
    const { machine, share, labels, roots, capacity, dir } = this.config;
    const { tools, faults } = await this.toolbox.inventory();
    const runs = this.spool.sessionsWaiting() + this.drives.undelivered().length;
    const targets = await this.opener.targets();
    const withBrowser =
      targets.length > 0 ? ['hud', 'frames', ...targets.map((target) => `target:${target}`)] : [];
    return {
      machine: { id: machine.id, name: machine.name },
      version: this.version,
      protocol: PLATFORM_LINK_VERSION,
      capabilities: ['tool-session', 'drive-spec', ...withBrowser],
      ...(await this.apps.report()),
      shared: share,
      labels,
      roots,
      tools,
      faults: this.store.fault ? [...faults, this.store.fault] : faults,
      capacity,
      load: loadavg()[0]! / availableParallelism(),
      unsynced: runs > 0 ? [{ root: join('~', relative(homedir(), dir)), runs, linked: true }] : [],
      unreachable: this.clones.unreachable(),
      panes: this.panes
        .all()
        .map(({ sessionId, state }) => ({ sessionId, alive: !hasNoAgent(state.status), mode: state.mode })),
      backlog: this.spool.size,
    };
  }
}
