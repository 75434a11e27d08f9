import type { HudView, Point } from '../page-api.js';
import { swallowPresses } from './presses.js';

const PANEL = `all: initial; position: fixed; inset: auto 12px 12px auto; z-index: 2147483647; box-sizing: border-box;
  display: grid; grid-template-columns: minmax(0, 1fr) auto; gap: 2px 12px; width: min(340px, 90vw);
  padding: 10px 12px; border-radius: 8px; background: #16181d; color: #f4f5f7;
  font: 13px/18px system-ui, sans-serif; pointer-events: none`;
const LINE = 'grid-column: 1; height: 18px; overflow: hidden; white-space: nowrap; text-overflow: ellipsis';
const BUTTON = `grid-area: 1 / 2 / 3; width: 60px; border: 0; border-radius: 6px; background: #c62828; color: #fff;
  font: inherit; font-weight: 600; cursor: pointer; pointer-events: auto`;

/** Styles set through the object model pass a policy that forbids inline ones. */
function styled(tag: string, css: string): HTMLElement {
  const element = document.createElement(tag);
  element.style.cssText = css;
  return element;
}

export class Hud {
  private readonly host = styled('muster-hud', 'all: initial !important; display: contents !important');
  private readonly panel = styled('div', PANEL);
  private readonly goal = styled('div', `${LINE}; font-weight: 600`);
  private readonly step = styled('div', `${LINE}; color: #b9bec9`);
  private readonly stop = styled('button', BUTTON);
  private state: HudView['state'] = 'removed';

  constructor(onStop: () => void, signal: AbortSignal) {
    this.stop.textContent = 'Stop';
    // Out of the tab order, where the drive's own keys would reach it.
    this.stop.tabIndex = -1;
    this.panel.popover = 'manual';
    this.panel.append(this.goal, this.step, this.stop);
    this.host.attachShadow({ mode: 'closed' }).append(this.panel);
    // By position, since a modal dialog makes the button inert.
    swallowPresses((press) => {
      const isStop = this.isOnButton({ x: press.clientX, y: press.clientY }, 0);
      if (isStop) onStop();
      return isStop;
    }, signal);
    signal.addEventListener('abort', () => this.show({ state: 'removed', goal: '', step: '' }));
  }

  holds(element: Element): boolean {
    return element === this.host || this.panel.contains(element);
  }

  show({ state, goal, step }: HudView): void {
    this.state = state;
    this.goal.textContent = goal;
    this.step.textContent = step;
    this.host.style.setProperty('display', state === 'shown' ? 'contents' : 'none', 'important');
    this.host.remove();
    this.restore();
  }

  /** Puts it back on top, where the page has thrown it out. */
  restore(): void {
    if (this.state === 'removed' || this.host.isConnected || !document.body) return;
    document.documentElement.append(this.host);
    this.panel.showPopover();
  }

  moveFrom(point?: Point): void {
    if (point && !this.isOnButton(point, 4)) return;
    this.panel.style.inset = this.panel.style.top === 'auto' ? '12px 12px auto auto' : 'auto 12px 12px auto';
  }

  private isOnButton({ x, y }: Point, margin: number): boolean {
    const { left, right, top, bottom, width } = this.stop.getBoundingClientRect();
    return (
      width > 0 && x >= left - margin && x <= right + margin && y >= top - margin && y <= bottom + margin
    );
  }
}
