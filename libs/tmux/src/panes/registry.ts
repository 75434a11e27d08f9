import type { Agent } from './listing.js';

const PANE_NOTIFICATION = /^%(?:pane-mode-changed|subscription-changed \S+ \S+ \S+ \S+) (%\d+)/;

/** A rename is the death hook's signal, and a layout change is all there is when a split pane is killed. */
const WINDOW_NOTIFICATION = /^%(?:(?:unlinked-)?window-(?:close|renamed)|layout-change) (@\d+)/;

/** The agent panes of the present server. No other pane is ever addressed or announced. */
export class PaneRegistry {
  /** Tells one server process from the next. */
  server: string | null = null;
  /** The highest pane id of any agent so far, on any server. */
  highestId = 0;
  private readonly windowByPane = new Map<string, string>();
  private readonly paneByWindow = new Map<string, string>();

  reset(server: string, agents: Agent[]): void {
    // On the same server, a pane that has vanished may still have a session to remove.
    if (server !== this.server) {
      this.windowByPane.clear();
      this.paneByWindow.clear();
    }
    this.server = server;
    for (const agent of agents) this.add(agent);
  }

  add({ info, windowId }: Agent): void {
    this.windowByPane.set(info.id, windowId);
    this.paneByWindow.set(windowId, info.id);
    this.highestId = Math.max(this.highestId, Number(info.id.slice(1)));
  }

  delete(paneId: string): void {
    this.paneByWindow.delete(this.windowOf(paneId) ?? '');
    this.windowByPane.delete(paneId);
  }

  has(paneId: string): boolean {
    return this.windowByPane.has(paneId);
  }

  windowOf(paneId: string): string | undefined {
    return this.windowByPane.get(paneId);
  }

  /** The agent pane whose state may have changed, going by one notification. */
  changedBy(notification: string): string | undefined {
    const windowId = WINDOW_NOTIFICATION.exec(notification)?.[1];
    const paneId = windowId ? this.paneByWindow.get(windowId) : PANE_NOTIFICATION.exec(notification)?.[1];
    return paneId !== undefined && this.has(paneId) ? paneId : undefined;
  }
}
