import { closeSync, constants, openSync } from 'node:fs';
import type { CommandClient } from '../control/command-client.js';
import { quote, sequence } from '../control/quote.js';
import type { Agent } from './listing.js';

/**
 * Keeps each agent's terminal open, without reading it, so that tmux hears of a death by SIGCHLD rather than by
 * end of file. A tmux built with utempter ignores that signal while it closes a terminal, and the death hook
 * then never runs. This only makes the news prompt: the subscription still reports every death.
 */
export class TerminalHolder {
  private readonly descriptors = new Map<string, number>();

  constructor(private readonly commands: CommandClient) {}

  hold({ info: { id, exit }, tty }: Agent): void {
    // Elsewhere there is no utempter, and the kernel revokes a terminal when its process ends.
    if (process.platform !== 'linux' || exit) return;
    try {
      this.descriptors.set(id, openSync(tty, constants.O_RDONLY | constants.O_NOCTTY | constants.O_NONBLOCK));
    } catch {
      // The pane has died already.
      return;
    }
    // Had the pane died before the open, its device name could belong to another terminal by then.
    this.commands
      .run(sequence(`has-session -t ${id}`, `display-message -p -t ${id} ${quote('#{pane_dead}')}`))
      .then(
        ([dead]) => dead === '0' || this.release(id),
        () => this.release(id),
      );
  }

  release(paneId: string): void {
    const descriptor = this.descriptors.get(paneId);
    this.descriptors.delete(paneId);
    if (descriptor !== undefined) closeSync(descriptor);
  }

  releaseAll(): void {
    for (const paneId of this.descriptors.keys()) this.release(paneId);
  }
}
