import { Injectable } from '@nestjs/common';
import { Dispatcher } from '../link/dispatcher.js';
import { cycleTo, isAtRest } from './keys/set-mode.js';
import { hasLapsed } from './limit.js';
import type { Pane } from './pane.js';
import { Panes } from './panes.js';

/** The two things that a pane gets keys for with no call of their own. Each is tried once. */
@Injectable()
export class Chores {
  private readonly tried = new WeakSet<object>();

  constructor(
    panes: Panes,
    private readonly dispatcher: Dispatcher,
  ) {
    panes.on('looked', (pane) => {
      this.reachMode(pane);
      this.closeLimitMenu(pane);
    });
  }

  /** A mode that the tool has no launch flag for, or whose change a crash or a person's prompt cut short. */
  private reachMode(pane: Pane): void {
    const { view, record } = pane;
    if (pane.tracker.isBusy || !record.modeTarget) this.tried.delete(pane);
    if (!record.modeTarget || !view || !isAtRest(pane, view) || this.tried.has(pane)) return;
    this.tried.add(pane);
    this.dispatcher.inLanes([pane.sessionId], async () => {
      const target = record.modeTarget;
      if (!target || (await cycleTo(pane, target)) === target || pane.tracker.isBusy || pane.stopping) return;
      pane.journal.reportEvent(pane.sessionId, {
        kind: 'log',
        message: `The agent did not reach ${target} mode, so turns are held. Set a mode, or attach and set it by hand.`,
      });
    });
  }

  /** Escape closes a wait-or-upgrade menu and picks nothing. */
  private closeLimitMenu(pane: Pane): void {
    const { limit, resumeAfterLimit } = pane.record;
    const showsMenu = (): boolean => pane.view?.reading.status === 'limited' && !pane.view.reading.composer;
    if (!limit || !resumeAfterLimit || !hasLapsed(limit, Date.now()) || !showsMenu() || this.tried.has(limit))
      return;
    this.tried.add(limit);
    this.dispatcher.inLanes([pane.sessionId], async () => {
      if (await pane.until(showsMenu, 0)) await pane.host.sendKey('Escape');
    });
  }
}
