import type { HudState } from '#protocol';
import type { Dom } from './dom.js';
import { Fault } from './fault.js';
import { clip } from './guards/secrets.js';

/** What the HUD shows, kept here since each new document starts without one. */
export class Overlay {
  private step = 'Starting';
  private isRemoved = false;

  constructor(
    private readonly dom: Dom,
    private readonly goal: string,
    private state: HudState,
  ) {}

  async set(state: HudState): Promise<void> {
    if (this.isRemoved && state !== 'removed') {
      throw new Fault('action_failed', 'The HUD is off the page until that loads again.');
    }
    if (state === 'removed') this.isRemoved = true;
    else this.state = state;
    await this.draw();
  }

  async announce(step: string): Promise<void> {
    this.step = step;
    await this.draw();
  }

  onNewDocument(): void {
    this.isRemoved = false;
  }

  /** No step fails for want of a HUD. */
  async draw(): Promise<void> {
    const view = {
      state: this.isRemoved ? 'removed' : this.state,
      goal: clip(this.goal, 300),
      step: this.step,
    };
    await this.dom
      .top()
      .then((frame) => this.dom.call(frame, 'showHud', view))
      .catch(() => undefined);
  }
}
