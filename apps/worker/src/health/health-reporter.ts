import { Injectable, type OnModuleDestroy } from '@nestjs/common';
import { request } from '#client';
import { musterVersion } from '#home';
import { inBackground } from '#log';
import { hasNoAgent, LinkPath, PLATFORM_LINK_VERSION, REPORT_INTERVAL_MS, type Report } from '#protocol';
import { WorkerConfig } from '../config.js';
import { Lease } from '../link/lease.js';
import { Spool } from '../link/spool.js';
import { Toolbox } from '../panes/launch/toolbox.js';
import { Panes } from '../panes/panes.js';

@Injectable()
export class HealthReporter implements OnModuleDestroy {
  /** Resolves when the coordinator has taken a report. */
  readonly first: Promise<void>;

  private reported: () => void = () => undefined;
  private readonly version = musterVersion();
  private readonly timer = setInterval(() => this.send(), REPORT_INTERVAL_MS);

  constructor(
    private readonly config: WorkerConfig,
    private readonly lease: Lease,
    private readonly spool: Spool,
    private readonly toolbox: Toolbox,
    private readonly panes: Panes,
  ) {
    this.first = new Promise((resolve) => (this.reported = resolve));
    lease.on('held', () => this.send());
  }

  onModuleDestroy(): void {
    clearInterval(this.timer);
  }

  private send(): void {
    const { endpoint, signal } = this.lease;
    if (signal.aborted) return;
    const sent = request(endpoint, 'POST', LinkPath.APPS, { body: this.report(), signal });
    inBackground('report health', sent.then(this.reported));
  }

  private report(): Report {
    const { machine, share, labels, roots } = this.config;
    return {
      machine: { id: machine.id, name: machine.name },
      version: this.version,
      protocol: PLATFORM_LINK_VERSION,
      capabilities: ['tool-session'],
      shared: share,
      labels,
      roots,
      ...this.toolbox.inventory(),
      panes: this.panes
        .all()
        .map(({ sessionId, state }) => ({ sessionId, alive: !hasNoAgent(state.status), mode: state.mode })),
      backlog: this.spool.size,
    };
  }
}
