/** With nobody waiting on the pane, a tool that redraws all the time is read at most this often. */
const THROTTLE_MS = 50;

/** Decides when a pane is looked at: as soon as it draws, and never twice at once. */
export class Watcher {
  private readonly waiters = new Set<() => void>();
  private running: Promise<void> = Promise.resolve();
  private queued: Promise<void> | undefined;
  private lastLookAt = -Infinity;
  private alarm: { at: number; timer: NodeJS.Timeout } | undefined;

  /** `read` must not reject. Only a pane in a person's own tmux has `pollMs`, since nothing announces its redraws. */
  constructor(
    private readonly read: () => Promise<void>,
    private pollMs?: { idle: number; awaited: number },
  ) {}

  /** Resolves after a look that began after this call. */
  look(): Promise<void> {
    this.queued ??= this.running.then(() => {
      this.queued = undefined;
      this.lastLookAt = performance.now();
      this.cancelAlarm();
      this.running = this.read().then(() => this.recheck());
      return this.running;
    });
    return this.queued;
  }

  drew(): void {
    this.lookAt(this.waiters.size > 0 ? 0 : this.lastLookAt + THROTTLE_MS);
  }

  /** Makes sure of a look by then. Any look before it drops the alarm, so each look asks again. */
  lookAt(at: number): void {
    const wait = at - performance.now();
    if (wait <= 0) return void this.look();
    if (at >= (this.alarm?.at ?? Infinity)) return;
    this.cancelAlarm();
    this.alarm = { at, timer: setTimeout(() => void this.look(), Math.ceil(wait)) };
  }

  /** Looks now and at each redraw until `holds` is true. Gives false when `ms` pass first. */
  async until(holds: () => boolean, ms: number): Promise<boolean> {
    let seen: (held: boolean) => void = () => undefined;
    const waiter = (): void => {
      if (holds()) seen(true);
    };
    // Registered before the first look, so that what is drawn during it is not throttled.
    this.waiters.add(waiter);
    let timer: NodeJS.Timeout | undefined;
    try {
      await this.look();
      if (holds()) return true;
      return await new Promise<boolean>((resolve) => {
        seen = resolve;
        timer = setTimeout(resolve, ms, false);
      });
    } finally {
      clearTimeout(timer);
      this.waiters.delete(waiter);
    }
  }

  stopPolling(): void {
    this.pollMs = undefined;
  }

  stop(): void {
    this.stopPolling();
    this.cancelAlarm();
  }

  private cancelAlarm(): void {
    clearTimeout(this.alarm?.timer);
    this.alarm = undefined;
  }

  private recheck(): void {
    for (const waiter of this.waiters) waiter();
    if (this.pollMs) this.lookAt(performance.now() + this.pollMs[this.waiters.size > 0 ? 'awaited' : 'idle']);
  }
}
