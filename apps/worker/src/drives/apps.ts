import { createHash } from 'node:crypto';
import { EventEmitter } from 'node:events';
import { Injectable } from '@nestjs/common';
import { Evidence, isLoopback, mergeEvidence, type Report, type ReportedApp } from '#protocol';
import type { DrivenPage } from '../browser/contract.js';
import { WorkerConfig } from '../config.js';
import { Store, type Table } from '../store/store.js';
import { answers } from '../workspaces/ports.js';
import { Previews } from '../workspaces/previews.js';
import { Worktrees } from '../workspaces/worktrees.js';
import type { Intent } from './intent.js';

interface Known {
  evidence: Evidence;
  name?: string;
  checkout?: string;
}

/** The apps of this machine: each preview, and each allowed origin from which a page has connected. */
@Injectable()
export class Apps extends EventEmitter<{ changed: [] }> {
  /** A preview by its session's id, since its port changes, and any other by its origin. */
  private readonly known: Table<Known>;
  private helloFailure: Report['helloFailure'];

  constructor(
    private readonly config: WorkerConfig,
    private readonly previews: Previews,
    private readonly worktrees: Worktrees,
    store: Store,
  ) {
    super();
    this.known = store.table('app');
    this.known.deleteWhere((_, name) => !config.allowOrigins.includes(name) && !worktrees.get(name));
  }

  note({ apps, helloFailure }: ReturnType<DrivenPage['sightings']>, intent?: Intent): void {
    for (const { origin, name, checkout, ...seen } of apps) {
      const before = this.known.get(this.nameOf(origin));
      seen.gaps.push(...(intent?.gaps ?? []));
      seen.closedGaps.push(...(intent?.closedGaps ?? []));
      // Another app has taken the port.
      const evidence = mergeEvidence(before?.checkout === checkout ? before?.evidence : undefined, seen);
      this.known.set(this.nameOf(origin), { evidence, name, checkout });
    }
    this.helloFailure = helloFailure ?? this.helloFailure;
    this.emit('changed');
  }

  evidenceOf(origin: string): Evidence {
    return this.known.get(this.nameOf(origin))?.evidence ?? Evidence.parse({});
  }

  /** Only loopback is ever probed, and there only the allowed origins' ports. */
  async report(): Promise<Pick<Report, 'apps' | 'devServers' | 'helloFailure'>> {
    const served = [...this.previews.urls()].map(([sessionId, url]) => ({ url, sessionId, name: sessionId }));
    const allowed = this.config.allowOrigins.map((url) => ({ url, sessionId: undefined, name: url }));
    const found: Pick<Report, 'apps' | 'devServers'> = { apps: [], devServers: [] };
    for (const { url, sessionId, name } of [...served, ...allowed]) {
      const { hostname, port: written, protocol } = new URL(url);
      const port = Number(written || (protocol === 'https:' ? 443 : 80));
      const isLocal = isLoopback(hostname);
      if (isLocal && !(await answers(port, hostname.replace(/^\[|\]$/g, '')))) continue;
      const known = this.known.get(name);
      if (known ?? sessionId) found.apps.push(this.describe(url, known, sessionId));
      if (!known && isLocal) found.devServers.push({ url, port });
    }
    return { ...found, helloFailure: this.helloFailure };
  }

  private nameOf(origin: string): string {
    return [...this.previews.urls()].find(([, url]) => url === origin)?.[0] ?? origin;
  }

  private describe(url: string, known: Known | undefined, sessionId: string | undefined): ReportedApp {
    const tree = sessionId === undefined ? undefined : this.worktrees.get(sessionId);
    const identity = tree ? [tree.dir, tree.gitDir] : [known?.checkout ?? url, known?.name];
    const key = createHash('sha256')
      .update(JSON.stringify([this.config.machine.id, ...identity]))
      .digest('hex')
      .slice(0, 16);
    return {
      ...Evidence.parse(known?.evidence ?? {}),
      key,
      url,
      sessionId,
      name: tree?.branch ?? known?.name ?? new URL(url).host,
    };
  }
}
