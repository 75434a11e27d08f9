import type { ClientProcess } from './client-process.js';
import { LineHeads } from './line-heads.js';
import { OutputBudget } from './output-budget.js';

/** How long a flooding pane goes unheard, which is also the longest that its last draw waits to be announced. */
const PAUSE_MS = 100;

const PANE_LINE = /^%(output|extended-output|pause|continue) (%\d+)/;

/** Tells which panes draw. A pane that floods is paused for this client only: its program runs on. */
export class OutputWatcher {
  private readonly budget = new OutputBudget();
  private readonly paused = new Map<string, NodeJS.Timeout>();
  private readonly drawn = new Set<string>();

  constructor(
    private readonly client: ClientProcess,
    onOutput: (paneId: string) => void,
  ) {
    const lines = new LineHeads((head, bytes) => this.take(head, bytes));
    client.output.on('data', (chunk: Buffer) => {
      lines.push(chunk);
      const drawn = [...this.drawn];
      this.drawn.clear();
      for (const paneId of drawn) onOutput(paneId);
    });
    void client.ended.then(() => {
      for (const timer of this.paused.values()) clearTimeout(timer);
    });
  }

  forget(paneId: string): void {
    this.budget.forget(paneId);
  }

  private take(head: string, bytes: number): void {
    const [, kind, paneId] = PANE_LINE.exec(head) ?? [];
    if (paneId === undefined) return;
    if (kind === 'pause') {
      // tmux also pauses a pane by itself, when we have fallen behind.
      this.continueLater(paneId);
    } else if (kind === 'continue') {
      // What the pane drew meanwhile is not replayed.
      this.drawn.add(paneId);
    } else if (!this.paused.has(paneId)) {
      this.drawn.add(paneId);
      if (this.budget.spend(paneId, bytes, performance.now())) return;
      this.client.write(`refresh-client -A '${paneId}:pause'`);
      this.continueLater(paneId);
    }
  }

  private continueLater(paneId: string): void {
    if (this.paused.has(paneId)) return;
    const timer = setTimeout(() => {
      this.paused.delete(paneId);
      this.client.write(`refresh-client -A '${paneId}:continue'`);
    }, PAUSE_MS);
    this.paused.set(paneId, timer);
  }
}
