import type { TerminalOutput } from '#protocol';
import { asText, COLOUR, withColoursOnly } from './print.js';

type Frame = Extract<TerminalOutput, { type: 'frame' }>;

// The alternate screen, bracketed paste, and no wrapping.
const TAKE = '\x1b[?1049h\x1b[?2004h\x1b[?7l';
const RELEASE = '\x1b[0m\x1b[?7h\x1b[?25h\x1b[?2004l\x1b[?1049l';

/** Colours run on from one row to the next, so they are saved around the erasing. */
const ERASE_ROW = '\x1b7\x1b[0m\x1b[2K\x1b8';

/** The least height that a pane is given. A terminal with no more than this goes without the status line. */
const LEAST_ROWS = 24;

/** Paints a pane's frames on this terminal. */
export class RemoteScreen {
  private status: string | undefined;
  private last: Frame | undefined;

  get room(): { columns: number; rows: number } {
    const { columns, rows } = process.stdout;
    return { columns: Math.max(1, columns), rows: rows > LEAST_ROWS ? rows - 1 : Math.max(1, rows) };
  }

  open(status: string): void {
    this.status = asText(status);
    process.stdout.write(TAKE);
  }

  draw(frame: Frame | undefined = this.last): void {
    this.last = frame;
    if (!frame || this.status === undefined) return;
    const { rows } = this.room;
    const all = withColoursOnly(frame.text).split('\n');
    // A pane that is too tall shows its last rows with text, where the composer and the dialogs are.
    const skipped = Math.max(
      0,
      all.findLastIndex((row) => row.split(COLOUR).some((part, at) => at % 2 === 0 && part.trim())) +
        1 -
        rows,
    );
    const colours = all
      .slice(0, skipped)
      .join('')
      .split(COLOUR)
      .filter((_, at) => at % 2 === 1)
      .join('');
    const painted = Array.from(
      { length: rows },
      (_, at) => `\x1b[${at + 1};1H${ERASE_ROW}${all[skipped + at] ?? ''}`,
    );
    const status =
      process.stdout.rows > rows ? `\x1b[${rows + 1};1H\x1b[0m\x1b[2K\x1b[7m ${this.status} ` : '';
    const cursor = `\x1b[${Math.max(1, frame.cursor.y + 1 - skipped)};${Number(frame.cursor.x) + 1}H`;
    process.stdout.write(`\x1b[?25l\x1b[0m${colours}${painted.join('')}${status}\x1b[0m${cursor}\x1b[?25h`);
  }

  close(): void {
    if (this.status !== undefined) process.stdout.write(RELEASE);
    this.status = undefined;
  }
}
