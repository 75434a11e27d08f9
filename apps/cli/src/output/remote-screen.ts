import type { TerminalFrame } from '#protocol';
import { asText, paintFrame } from '#protocol/plain';

// The alternate screen, bracketed paste, and no wrapping.
const TAKE = '\x1b[?1049h\x1b[?2004h\x1b[?7l';
const RELEASE = '\x1b[0m\x1b[?7h\x1b[?25h\x1b[?2004l\x1b[?1049l';

/** The least height that a pane is given. A terminal with no more than this goes without the status line. */
const LEAST_ROWS = 24;

/** Paints a pane's frames on this terminal. */
export class RemoteScreen {
  private status: string | undefined;
  private last: TerminalFrame | undefined;

  get room(): { columns: number; rows: number } {
    const { columns, rows } = process.stdout;
    return { columns: Math.max(1, columns), rows: rows > LEAST_ROWS ? rows - 1 : Math.max(1, rows) };
  }

  open(status: string): void {
    this.status = asText(status);
    process.stdout.write(TAKE);
  }

  draw(frame: TerminalFrame | undefined = this.last): void {
    this.last = frame;
    if (!frame || this.status === undefined) return;
    const { rows } = this.room;
    const status =
      process.stdout.rows > rows ? `\x1b[${rows + 1};1H\x1b[0m\x1b[2K\x1b[7m ${this.status} ` : '';
    process.stdout.write(`\x1b[?25l${status}${paintFrame(frame, rows)}`);
  }

  close(): void {
    if (this.status !== undefined) process.stdout.write(RELEASE);
    this.status = undefined;
  }
}
