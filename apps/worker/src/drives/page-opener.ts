import { Injectable } from '@nestjs/common';
import {
  coverageOf,
  Refusal,
  SETTINGS_FILE,
  SPEC_DEFAULTS,
  type ClaimedDrive,
  type DriveSpec,
  type DriveTarget,
} from '#protocol';
import type { Browsers, DrivenPage, PageRequest } from '../browser/contract.js';
import { createBrowsers } from '../browser/index.js';
import { WorkerConfig } from '../config.js';
import { Launcher } from '../panes/launch/launcher.js';
import { Locks } from '../workspaces/locks.js';
import { Previews } from '../workspaces/previews.js';
import type { Worktree } from '../workspaces/worktree.js';
import { Worktrees } from '../workspaces/worktrees.js';
import { Apps } from './apps.js';

/** Decides what a drive may open, and opens it. */
@Injectable()
export class PageOpener {
  private readonly browsers: Browsers;

  constructor(
    private readonly config: WorkerConfig,
    private readonly apps: Apps,
    private readonly previews: Previews,
    private readonly worktrees: Worktrees,
    private readonly locks: Locks,
    private readonly launcher: Launcher,
  ) {
    this.browsers = createBrowsers(config);
  }

  targets(): Promise<DriveTarget[]> {
    return this.browsers.targets();
  }

  async wake(url: string): Promise<void> {
    if (this.config.allowOrigins.includes(URL.parse(url)?.origin ?? '')) await this.browsers.wake(url);
  }

  async open(
    drive: ClaimedDrive,
    spec: DriveSpec,
    hooks: Pick<PageRequest, 'onUrl' | 'onStop'>,
  ): Promise<DrivenPage> {
    const { target, hud, record } = { ...SPEC_DEFAULTS, ...spec };
    const tree = drive.sessionId === undefined ? undefined : this.worktrees.get(drive.sessionId);
    const preview = tree && (await this.previewOf(tree, drive, spec.url));
    // No other session's preview, which its driver may have no access to.
    const origins = [...this.config.allowOrigins, ...(preview ? [preview] : [])];
    const url = spec.url ?? preview ?? drive.appUrl;
    if (!url)
      throw new Refusal(
        'E_APP_NOT_FOUND',
        'There is no app to open.',
        `Give a url, or set \`serve\` in ${SETTINGS_FILE} and start the session with a worktree.`,
      );
    const origin = URL.parse(url)?.origin ?? url;
    if (!origins.includes(origin))
      throw new Refusal(
        'E_FORBIDDEN',
        `${this.config.machine.name} does not allow drives to open ${origin}.`,
        `Restart its worker with --allow-origin ${origin}.`,
      );

    const { dangerWords = [], minCoverage = 0 } = tree?.settings ?? {};
    const page = await this.browsers.open({
      ...hooks,
      target,
      hud,
      record,
      url,
      origins,
      dangerWords,
      navigates: !!spec.url,
      goal: drive.goal,
    });
    // The markers are evidence from a snapshot.
    await page.run({ tool: 'browser.snapshot', args: {} }, false);
    this.apps.note(page.sightings());
    const { percent } = coverageOf(this.apps.evidenceOf(origin));
    if (percent >= minCoverage) return page;
    await page.close();
    throw new Refusal(
      'E_NOT_NOW',
      `The app's coverage is ${percent}%, and its project asks for ${minCoverage}%.`,
      'See `muster apps`.',
    );
  }

  /** Where an agent may have changed the files, each drive gets a server that has read them afresh. */
  private async previewOf(
    tree: Worktree,
    { isFinished }: ClaimedDrive,
    wanted: string | undefined,
  ): Promise<string | undefined> {
    const running = this.previews.urls().get(tree.sessionId);
    if (wanted || !tree.settings.serve || tree.removedAt) return running;
    if (running && isFinished && this.locks.agentsIn(tree).length === 0) return running;
    return this.previews.start(tree, this.launcher.environmentOf(tree.sessionId));
  }
}
