/** Several repaints of a large, colourful screen, so that a TUI's burst is never held back. */
const BURST_BYTES = 1024 * 1024;

/** 500 KB a second: more than an animated TUI sustains, and a twentieth of what `yes` prints. */
const REFILL_BYTES_PER_MS = 500;

/** A flood of tiny writes costs by the notification rather than by the byte. */
const MINIMUM_CHARGE_BYTES = 256;

/** A token bucket for each pane, which tells a flood from a redraw. */
export class OutputBudget {
  private readonly buckets = new Map<string, { left: number; at: number }>();

  /** Charges one notification to the pane, and returns whether the pane is still within its budget. */
  spend(paneId: string, bytes: number, now: number): boolean {
    const bucket = this.buckets.get(paneId) ?? { left: BURST_BYTES, at: now };
    const available = Math.min(BURST_BYTES, bucket.left + (now - bucket.at) * REFILL_BYTES_PER_MS);
    const left = Math.max(0, available - Math.max(bytes, MINIMUM_CHARGE_BYTES));
    this.buckets.set(paneId, { left, at: now });
    return left > 0;
  }

  forget(paneId: string): void {
    this.buckets.delete(paneId);
  }
}
